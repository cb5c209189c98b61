# What PyTorch's operations do to sizes and strides. An in-place method that is not here makes its tensor unknown.
version: 1

functions:
  - names:
      - "{at,torch}::{empty,zeros,ones,full,rand,randn,randint,arange,eye,randperm,linspace}"
      - "at::Tensor::new_{empty,zeros,ones,full}"
      - "torch::stable::{empty,full,new_empty,new_zeros}"
    effect: new_tensor
  - names:
      - "{at,torch}::{empty,zeros,ones,full,rand,randn,randint}_like"
      - "torch::stable::empty_like"
    effect: like
  - names:
      - "at::{,Tensor::}{abs,absolute,acos,acosh,add,addcdiv,addcmul,arccos,arccosh,arcsin,arcsinh,arctan}"
      - "at::{,Tensor::}{arctan2,arctanh,asin,asinh,atan,atan2,atanh,bitwise_and,bitwise_left_shift}"
      - "at::{,Tensor::}{bitwise_not,bitwise_or,bitwise_right_shift,bitwise_xor,ceil,celu,clamp,clamp_max}"
      - "at::{,Tensor::}{clamp_min,clip,copysign,cos,cosh,deg2rad,digamma,div,divide,elu,erf,erfc,erfinv,exp}"
      - "at::{,Tensor::}{exp2,expm1,fix,floor,floor_divide,fmod,frac,gcd,gelu,hardsigmoid,hardswish,hardtanh}"
      - "at::{,Tensor::}{heaviside,hypot,i0,igamma,igammac,lcm,leaky_relu,lerp,lgamma,log,log10,log1p,log2}"
      - "at::{,Tensor::}{logit,mish,mul,multiply,nan_to_num,neg,negative,nextafter,polygamma,rad2deg}"
      - "at::{,Tensor::}{reciprocal,relu,relu6,remainder,round,rsqrt,selu,sgn,sigmoid,sign,silu,sin,sinc,sinh}"
      - "at::{,Tensor::}{sqrt,square,sub,subtract,tan,tanh,threshold,true_divide,trunc,xlogy,fmax,fmin}"
      - "at::{,Tensor::}{logaddexp,maximum,minimum,softplus}"
      - 'at::{,Tensor::}operator{+,-,\*,/,%,&,|,^,~}'
      - "torch::stable::{subtract,floor_divide,bitwise_and,bitwise_or,bitwise_left_shift,bitwise_right_shift}"
    effect: elementwise
  - names:
      - "at::{,Tensor::}{eq,ge,greater,greater_equal,gt,le,less,less_equal,logical_and}"
      - "at::{,Tensor::}{logical_not,logical_or,logical_xor,lt,ne,not_equal,isfinite,isinf,isnan,signbit}"
      - "at::operator{<,<=,>,>=,==,!=}"
    effect: elementwise
    constants: {retypes: 1}
  # The powers of a scalar are dense, whatever the exponents are.
  - {names: ["at::{,Tensor::}pow"], effect: elementwise, arguments: [self]}
  - {names: ["at::{,Tensor::}float_power"], effect: elementwise, arguments: [self], constants: {retypes: 1}}
  - {names: ["{at,at::Tensor,torch::stable}::clone"], effect: convert, constants: {copy: 1}}
  - {names: ["at::Tensor::{to,toType,type_as}", "torch::stable::to"], effect: convert}
  - {names: ["at::Tensor::{cpu,cuda,pin_memory}"], effect: convert, constants: {moves: 1}}
  - names: ["at::{Tensor,TensorBase}::{contiguous,expect_contiguous}", "torch::stable::contiguous"]
    effect: dense_copy

  # These write their tensor, and leave its sizes and strides.
  - names:
      - "at::{,Tensor::}{abs,absolute,acos,acosh,add,addbmm,addcdiv,addcmul,addmm,addmv,addr,alpha_dropout}_"
      - "at::{,Tensor::}{arccos,arccosh,arcsin,arcsinh,arctan,arctan2,arctanh,asin,asinh,atan,atan2,atanh}_"
      - "at::{,Tensor::}{baddbmm,bernoulli,bitwise_and,bitwise_left_shift,bitwise_not,bitwise_or}_"
      - "at::{,Tensor::}{bitwise_right_shift,bitwise_xor,cauchy,ceil,celu,clamp,clamp_max,clamp_min,clip}_"
      - "at::{,Tensor::}{conj_physical,copy,copysign,cos,cosh,cumprod,cumsum,deg2rad,detach,digamma,div}_"
      - "at::{,Tensor::}{divide,dropout,elu,embedding_renorm,eq,erf,erfc,erfinv,exp,exp2,expm1,exponential}_"
      - "at::{,Tensor::}{feature_alpha_dropout,feature_dropout,fill,fill_diagonal,fix,float_power,floor}_"
      - "at::{,Tensor::}{floor_divide,fmod,frac,gcd,ge,gelu,geometric,greater,greater_equal,gt,hardsigmoid}_"
      - "at::{,Tensor::}{hardswish,hardtanh,heaviside,hypot,i0,igamma,igammac,index_add,index_copy,index_fill}_"
      - "at::{,Tensor::}{index_put,index_reduce,lcm,ldexp,le,leaky_relu,lerp,less,less_equal,lgamma,log,log10}_"
      - "at::{,Tensor::}{log1p,log2,log_normal,logical_and,logical_not,logical_or,logical_xor,logit,lt}_"
      - "at::{,Tensor::}{masked_fill,masked_scatter,mish,mul,multiply,mvlgamma,nan_to_num,ne,neg,negative}_"
      - "at::{,Tensor::}{nextafter,normal,not_equal,polygamma,pow,put,rad2deg,random,reciprocal,relu,relu6}_"
      - "at::{,Tensor::}{remainder,renorm,requires_grad,round,rrelu,rrelu_with_noise,rsqrt,scatter}_"
      - "at::{,Tensor::}{scatter_add,scatter_reduce,selu,sgn,sigmoid,sign,silu,sin,sinc,sinh,sqrt,square,sub}_"
      - "at::{,Tensor::}{subtract,tan,tanh,threshold,tril,triu,true_divide,trunc,uniform,xlogy,zero}_"
      - 'at::Tensor::operator{+,-,\*,/,&,|,^}='
      - "at::Tensor::{__iand__,__ior__,__ixor__,__ilshift__,__irshift__,set_requires_grad}"
      - "torch::stable::{copy,zero,fill}_"
    effect: in_place
  - {names: ["at::{,Tensor::}resize_{,_symint}"], effect: resize_tensor, constants: {in_place: 1}}
  - {names: ["at::{,Tensor::}resize_as_"], effect: resize_tensor, roles: {model: the_template}, constants: {in_place: 1}}
  - names: ["at::Tensor::{set_,set__symint,set_data}", "at::{,Tensor::}{resize_as_sparse,sparse_resize,sparse_resize_and_clear,copy_sparse_to_sparse}_"]
    effect: forget

  - names: ["at::{,Tensor::,TensorBase::}{alias,conj,detach,lift_fresh,positive,resolve_conj,resolve_neg,tensor_data,variable_data}"]
    effect: alias
  - {names: ["{at,at::Tensor,torch::stable}::{transpose,swapaxes,swapdims}"], effect: transpose, arguments: [self, dim0, dim1]}
  - names: ["at::Tensor::{transpose,swapaxes,swapdims}_"]
    effect: transpose
    arguments: [self, dim0, dim1]
    constants: {in_place: 1}
  - {names: ["at::{,Tensor::}{t,matrix_H}"], effect: transpose, constants: {dim0: 0, dim1: 1}}
  - {names: ["at::Tensor::t_"], effect: transpose, constants: {dim0: 0, dim1: 1, in_place: 1}}
  - {names: ["at::{,Tensor::}{mT,mH,adjoint}"], effect: transpose, constants: {dim0: -2, dim1: -1}}
  - {names: ["{at,at::Tensor,torch::stable}::permute"], effect: permute}
  - {names: ["at::Tensor::numpy_T"], effect: permute, constants: {reverses: 1}}
  - {names: ["at::{,Tensor::}{movedim,moveaxis}"], effect: move_dims}

  - {names: ["{at,at::Tensor,torch::stable}::{narrow,slice}{,_symint}"], effect: slice}
  - {names: ["{at,at::Tensor,torch::stable}::select{,_symint}"], effect: select}
  - {names: ['at::Tensor::operator\[\]'], effect: select, constants: {dim: 0}}
  - {names: ["at::indexing::{Slice::Slice,TensorIndex::TensorIndex}"], effect: new_subscript}
  - {names: ["at::Tensor::index"], effect: subscript}
  - {names: ["at::{,Tensor::}{,unsafe_}chunk"], effect: split}
  - {names: ["at::{,Tensor::}{,unsafe_}split{,_with_sizes}{,_symint}"], effect: split, arguments: [self, length, dim]}
  - {names: ["at::{,Tensor::}tensor_split{,_symint}"], effect: split, arguments: [self, sections, dim]}
  - {names: ["at::{,Tensor::}vsplit"], effect: split, arguments: [self, sections], constants: {dim: 0}}
  - {names: ["at::{,Tensor::}hsplit"], effect: split, arguments: [self, sections], constants: {dim: 1}}
  - {names: ["at::{,Tensor::}dsplit"], effect: split, arguments: [self, sections], constants: {dim: 2}}
  - {names: ["at::{,Tensor::}unbind"], effect: split, constants: {drops: 1}}
  - {names: ["{at,at::Tensor,torch::stable}::unsqueeze"], effect: unsqueeze}
  - {names: ["at::Tensor::unsqueeze_"], effect: unsqueeze, constants: {in_place: 1}}
  - {names: ["{at,at::Tensor,torch::stable}::squeeze"], effect: squeeze}
  - {names: ["at::Tensor::squeeze_"], effect: squeeze, constants: {in_place: 1}}

  - {names: ["{at,at::Tensor,torch::stable}::{view,unflatten}{,_symint}"], effect: view}
  - {names: ["at::Tensor::view_as"], effect: view, arguments: [self, model]}
  - {names: ["{at,at::Tensor,torch::stable}::reshape{,_symint}"], effect: reshape}
  - {names: ["at::Tensor::reshape_as"], effect: reshape, arguments: [self, model]}
  - {names: ["{at,at::Tensor,torch::stable}::flatten"], effect: flatten, arguments: [self, start, end]}
  - {names: ["at::{,Tensor::}ravel"], effect: flatten, constants: {start: 0, end: -1, dense: 1}}
  - {names: ["at::view_as_real"], effect: split_elements}
  - {names: ["at::{real,imag}"], effect: split_elements, constants: {drops: 1}}
  - {names: ["at::view_as_complex"], effect: join_elements}
  - {names: ["at::{,Tensor::}{expand,broadcast_to,as_strided}{,_symint}"], effect: restride}
  - {names: ["at::{,Tensor::}as_strided_{,_symint}"], effect: restride, constants: {in_place: 1}}
  - {names: ["at::Tensor::expand_as"], effect: restride, arguments: [self, model]}
  - {names: ["at::Tensor::unfold"], effect: unfold, arguments: [self, dim, length, step]}
  - {names: ["at::{,Tensor::}{,linalg_}diagonal"], effect: diagonal, arguments: [self, offset, dim0, dim1]}
