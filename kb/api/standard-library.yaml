# The C and C++ libraries, compiler built-ins, Boost's pointers and glog's checks.
version: 1

# Nobody mends these by hand, and one can be larger than all the rest of a project.
generated_headers: [.pb.h]

checking_names:
  ["{assert,check,enforce,ensure,expect,require,validate}{,s}", checked, checker, valid, validation,
   validator, verify, verifier, sanity, "precondition{,s}", dcheck, dassert, assertions]
never_checking_names: [get, "*_get_*", num, count, log, print, trace, debug, time, timer, ceil, cdiv, div, round]

functions:
  - {names: ["{,std::,cuda::std::}min"], effect: min}
  - {names: ["{,std::,cuda::std::}max"], effect: max}
  - {names: ["{,cuda::}std::clamp"], effect: clamp, arguments: [self, least, most]}
  - {names: ["{,std::}toupper"], effect: letter_case, constants: {upper: 1}}
  - {names: ["{,std::}tolower"], effect: letter_case}
  - {names: ["{,cuda::}std::swap", "std::{vector,array,unique_ptr,__shared_ptr}::swap"], effect: swap}
  - {names: ["{,cuda::}std::exchange"], effect: replace}
  - {names: ["{,cuda::}std::{make_tuple,tuple::tuple}"], effect: new_tuple}
  - {names: ["{,cuda::}std::tie"], effect: tie}
  - {names: ["{,cuda::}std::get"], effect: part}
  - {names: ["{,cuda::}std::tuple::operator="], effect: assign_parts}
  - names:
      - "__builtin_expect{,_with_probability}"
      - __builtin_assume_aligned
      - "{,cuda::}std::{move,forward,as_const}"
      - "std::function::function"
      - "google::{GetReferenceableValue,logging::internal::GetReferenceableValue}"
    effect: identity
  - {names: ["std::function::operator()", "std::invoke"], effect: invoke}
  - {names: ["std::{accumulate,reduce}"], effect: product_of_all, arguments: [self, _, initial, operation]}
  - {names: ["std::{,unordered_}{set,map}::{count,contains}"], effect: may_check}
  - {names: ["std::{max_element,minmax_element,minmax,find,count}"], effect: may_check}
  - {names: ["std::{find,count}_if", "std::{any,all,none}_of"], effect: may_check}
  - {names: ["gsl::narrow", "boost::numeric_cast", "onnxruntime::narrow"], effect: checked_cast}
  - {names: ["std::pair::pair", "std::make_pair"], effect: fields}
  - {names: [__builtin_assume, __assume], effect: require, arguments: [condition]}
  - names: ["__builtin_{mul,umul,umull,umulll,smul,smull,smulll}_overflow"]
    effect: checked_multiply
    arguments: [self, other, out]
  - {names: [ckd_mul], effect: checked_multiply, arguments: [out, self, other]}
  - names: ["__builtin_{add,uadd,uaddl,uaddll,sadd,saddl,saddll}_overflow"]
    effect: checked_add
    arguments: [self, other, out]
  - {names: ["{,std::}{printf,fprintf,puts,free,fclose,fflush}", "std::{,basic_ostream::}operator<<"], effect: nothing}

  - {names: ["{,std::}malloc", valloc, _mm_malloc, "operator new", 'operator new\[\]'], effect: allocate, arguments: [bytes]}
  - {names: ["{,std::}calloc"], effect: allocate, arguments: [count, bytes]}
  - {names: ["{,std::}{realloc,aligned_alloc}", memalign], effect: allocate, arguments: [_, bytes]}
  - {names: [posix_memalign], effect: allocate, arguments: [out, _, bytes]}
  - {names: ["{,std::,__builtin_}{memcpy,memmove}"], effect: copy, arguments: [to, from, bytes]}
  - {names: ["{,std::,__builtin_}memset"], effect: copy, arguments: [to, _, bytes]}
  - {names: ["{,std::}fwrite"], effect: copy, arguments: [from, bytes, count]}
  - {names: ["std::{copy_if,transform,partial_sum,inclusive_scan,exclusive_scan}"], effect: use_dense}
  - {names: ["std::basic_ostream::write"], effect: copy, arguments: [_, from, bytes]}

  - {names: ["{,std::}fread{,_unlocked}"], effect: read, arguments: [into, bytes, count]}
  - {names: [read, pread, recv, "std::basic_istream::read"], effect: read, arguments: [_, into, bytes]}
  - {names: ["{,std::}{scanf,fscanf,sscanf}", "std::basic_istream::operator>>"], effect: scan}
  - {names: ["{,std::}{atoi,atol,atoll,strtol,strtoll,strtoul,strtoull}", "std::sto{i,l,ll,ul,ull}"], effect: parse}

  # libstdc++ keeps most methods of shared_ptr in two base classes.
  - names:
      - "std::{unique_ptr::unique_ptr,shared_ptr::shared_ptr}"
      - "boost::{shared_ptr::shared_ptr,scoped_ptr::scoped_ptr,shared_array::shared_array}"
    effect: new_pointer
    arguments: [other]
  - names: ["{std,boost}::{unique_ptr,shared_ptr,__shared_ptr,scoped_ptr,shared_array}::{reset,operator=}"]
    effect: reset
  - names:
      - "{std,boost}::{unique_ptr,shared_ptr,__shared_ptr,__shared_ptr_access,scoped_ptr,shared_array}::{get,operator->,operator bool}"
      - "{std,boost}::{static,const,dynamic}_pointer_cast"
      - "std::unique_ptr::release"
    effect: identity
  - names: ['{std,boost}::{unique_ptr,shared_ptr,__shared_ptr_access,scoped_ptr,shared_array}::operator{\*,\[\]}']
    effect: dereference
    arguments: [self, index]
  - {names: ["{std,boost}::make_{unique,shared}"], effect: new_object}

  - {names: ["google::LogMessageFatal::LogMessageFatal"], effect: stop}
  - {names: ["google::{,logging::internal::}Check_EQImpl"], effect: require_equal}
  - {names: ["google::{,logging::internal::}Check_LTImpl"], effect: require_less}
  - {names: ["google::{,logging::internal::}Check_GTImpl"], effect: require_less, arguments: [other, self]}
  - {names: ["google::{,logging::internal::}Check_LEImpl"], effect: require_less, constants: {or_equal: 1}}
  - names: ["google::{,logging::internal::}Check_GEImpl"]
    effect: require_less
    arguments: [other, self]
    constants: {or_equal: 1}

  - {names: ["std::vector::vector"], effect: new_list}
  - {names: ["std::{vector,function}::operator="], effect: assign}
  - {names: ["std::{vector,array,span,initializer_list}::size", "std::size"], effect: length}
  - {names: ["std::{vector,array,span}::empty"], effect: is_empty}
  - {names: ['std::{vector,array,span}::{at,operator\[\]}'], effect: element, arguments: [self, index]}
  - {names: ["std::{vector,array,span}::front"], effect: element, constants: {index: 0}}
  - {names: ["std::{vector,array,span}::back"], effect: element, constants: {index: -1}}
  - {names: ["std::{vector,array,span,initializer_list}::{data,begin,cbegin}", "std::{,c}begin"], effect: begin}
  - {names: ["std::{vector,array,span,initializer_list}::{end,cend}", "std::{,c}end"], effect: end}
  - {names: ["std::vector::resize"], effect: resize, arguments: [self, count]}
  - {names: ["std::vector::clear"], effect: resize, constants: {count: 0}}
  - {names: ["std::vector::assign"], effect: refill}
  - {names: ["std::vector::pop_back"], effect: shorten}
  - {names: ["std::vector::reserve"], effect: nothing}
  - {names: ["std::vector::{push_back,emplace_back}"], effect: append}

  - {names: ["std::{copy,copy_n}"], effect: copy_range, arguments: [self, end, to]}
  - {names: ["std::{fill,fill_n}"], effect: fill_range, arguments: [self, end, other]}
  # The iterator of libstdc++'s vector.
  - {names: ['__gnu_cxx::__normal_iterator::operator{\*,\[\]}'], effect: dereference, arguments: [self, index]}
  - {names: ["__gnu_cxx::__normal_iterator::operator+"], effect: advance, arguments: [self, index]}
  - {names: ["__gnu_cxx::__normal_iterator::operator-"], effect: advance, arguments: [self, index], constants: {backwards: 1}}

  - {names: ["std::optional::optional", "std::make_optional"], effect: new_optional, arguments: [other]}
  - {names: ["std::optional::{operator=,reset}"], effect: assign_optional}
  - {names: ["std::optional::{has_value,operator bool}"], effect: has_value}
  - {names: ['std::optional::{value,operator\*,operator->}'], effect: contents}
  - {names: ["std::optional::value_or"], effect: contents_or}
