add_modules_sources(OPTYPE magnitude ACLNNTYPE aclnn DEPENDENCIES unary)
add_kernel_sources(KERNEL_SRC arch22/magnitude.cc COMPUTE_UNITS ascend910b OPTIONS -DBIAS=10)
