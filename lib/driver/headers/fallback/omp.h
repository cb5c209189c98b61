// OpenMP's common routines, where clang's own omp.h is not installed. nvcc
// takes the header from GCC, whose copy clang cannot read.

#ifndef CUDA_TIDY_OMP_H
#define CUDA_TIDY_OMP_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  void *opaque;
} omp_lock_t;

void omp_init_lock(omp_lock_t *);
void omp_destroy_lock(omp_lock_t *);
void omp_set_lock(omp_lock_t *);
void omp_unset_lock(omp_lock_t *);
int omp_test_lock(omp_lock_t *);

void omp_set_dynamic(int);
void omp_set_nested(int);
void omp_set_num_threads(int);
int omp_get_max_threads(void);
int omp_get_num_procs(void);
int omp_get_num_threads(void);
int omp_get_thread_num(void);
int omp_in_parallel(void);
double omp_get_wtime(void);

#ifdef __cplusplus
}
#endif

#endif
