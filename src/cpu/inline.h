/* A core is inlined into one loop, so that its working copy lives in the host's registers. */
#ifndef CPU_INLINE_H
#define CPU_INLINE_H

/* Clang's way of saying what GCC says by __SANITIZE_ADDRESS__. */
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define IS_INSTRUMENTED
#endif
#endif

#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) && !defined(IS_INSTRUMENTED)
#define INLINE static inline __attribute__((always_inline))
#else /* instrumented and inlined, the loop would take many minutes to compile */
#define INLINE static inline
#endif

#endif
