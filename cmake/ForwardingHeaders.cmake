# The vendor's headers that kernels include by name. Each is written into the build tree as a line or two that
# include vusim's own.

set(VUSIM_FORWARDING_DIR ${PROJECT_BINARY_DIR}/lib/vusim/include)

# forward_headers(TO HEADER... [FOLDERS FOLDER...] NAMES NAME...) writes FOLDER/NAME.h for each pair. "." is the top.
# With HOST_ONLY they are empty for an operator's kernel, which may share a header with its host.
function(forward_headers)
  cmake_parse_arguments(PARSE_ARGV 0 arg "HOST_ONLY" "" "TO;FOLDERS;NAMES")
  list(TRANSFORM arg_TO REPLACE "(.+)" "#include \"\\1\"\n")
  string(JOIN "" text ${arg_TO})
  if(arg_HOST_ONLY)
    set(text "#ifndef VUSIM_OPERATOR_KERNEL\n${text}#endif\n")
  endif()
  foreach(folder IN LISTS arg_FOLDERS)
    foreach(name IN LISTS arg_NAMES)
      file(CONFIGURE OUTPUT ${VUSIM_FORWARDING_DIR}/${folder}/${name}.h CONTENT "${text}")
    endforeach()
  endforeach()
endfunction()

set(api ascendc/include/kernel_operator.h)
set(interfaces
    atomic block_sync cache common conv2d data_copy determine_compute_sync dump_tensor fixpipe gemm limits list_tensor
    mm proposal scalar set_atomic sync sys_var utils vec_bilinearinterpolation vec_binary vec_binary_scalar vec_brcb
    vec_cmpsel vec_createvecindex vec_duplicate vec_gather vec_gather_mask vec_mulcast vec_reduce vec_scatter
    vec_ternary_scalar vec_transpose vec_unary vec_vconv vec_vpadding)
list(TRANSFORM interfaces REPLACE "(.+)" "kernel_operator_\\1_intf")

forward_headers(
  TO ${api} FOLDERS . basic_api
  NAMES ${interfaces} kernel_basic_intf kernel_common kernel_event kernel_log kernel_macros kernel_operator_intf
        kernel_operator_tensor_trait kernel_prof_trace_intf kernel_reg kernel_struct_binary kernel_struct_data_copy
        kernel_struct_unary kernel_tensor kernel_tpipe kernel_type kernel_utils kernel_vec_intf)
forward_headers(TO ${api} FOLDERS impl/dav_c220 dav_c220 NAMES kernel_operator_reg_others_impl)
forward_headers(TO ${api} FOLDERS impl NAMES kernel_utils)
forward_headers(
  TO ${api} FOLDERS utils
  NAMES debug/asc_assert debug/asc_dump debug/asc_printf debug/asc_time std/algorithm std/cmath std/tuple
        std/type_traits std/utility)

# The high-level calls, as FAMILY:NAME,NAME...
foreach(row IN ITEMS
        activation:geglu,gelu,logsoftmax,reglu,sigmoid,silu,simplesoftmax,softmax,softmaxflash,softmaxflashv2
        activation:softmaxflashv3,softmaxgrad,swiglu,swish
        filter:dropout
        index:arange,arithprogression
        math:acos,acosh,asin,asinh,atan,atanh,axpy,ceil,clamp,cos,cosh,cumsum,digamma,erf,erfc,exp,floor,fmod,frac
        math:lgamma,log,power,round,sign,sin,sinh,tan,tanh,trunc,xor
        normalization:batchnorm,deepnorm,groupnorm,layernorm,layernormgrad,layernormgradbeta,normalize,rmsnorm
        normalization:welfordfinalize
        pad:broadcast,pad
        quantization:ascend_antiquant,ascend_dequant,ascend_quant
        reduce:mean,reduce,reduce_xor_sum,sum
        select:selectwithbytesmask
        sort:sort,topk
        transpose:confusion_transpose,transdata
        utils:init_global_memory)
  string(REGEX MATCHALL "[^:,]+" names ${row})
  list(POP_FRONT names family)
  list(TRANSFORM names REPLACE "(.+)" "kernel_operator_\\1_intf" OUTPUT_VARIABLE older_names)
  forward_headers(TO ${api} FOLDERS lib/${family} adv_api/${family}
                  NAMES ${names} ${older_names} kernel_operator_${family}_intf)
  list(TRANSFORM names APPEND _tiling)
  forward_headers(TO runtime/include/tiling/tiling_api.h FOLDERS lib/${family} adv_api/${family} tiling/${family}
                  NAMES ${names})
endforeach()
foreach(name IN ITEMS gelu sigmoid silu softmax swish)
  forward_headers(TO ${api} FOLDERS lib/${name} NAMES ${name} kernel_operator_${name}_intf)
endforeach()
forward_headers(TO ${api} FOLDERS lib adv_api NAMES kernel_api)

forward_headers(
  TO ${api} ascendc/include/vusim/intrinsics/c_api.h FOLDERS c_api
  NAMES asc_simd misc/misc scalar_compute/scalar_compute sync/sync sys_var/sys_var vector_compute/vector_compute
        vector_datamove/vector_datamove)

# Out of scope, but harmless to include.
forward_headers(
  TO ${api} ascendc/include/vusim/unsupported_libraries.h FOLDERS lib adv_api
  NAMES matmul_intf matrix/matmul/matmul matmul/matmul matmul/matmul_client matmul/matmul_intf hccl/hccl
        conv/conv3d/conv3d_api conv_backprop/conv3d_bp_filter_api conv_backprop/conv3d_bp_input_api)
forward_headers(TO ${api} FOLDERS . NAMES kernel_cube_intf simt_api/asc_simt tensor_api/tensor)

forward_headers(TO runtime/include/acl/acl.h FOLDERS acl NAMES acl_mdl acl_op_compiler)

# An operator's host side.
set(host runtime/include/vusim/host)
set(utilities util op_host/util op_common/op_host/util)
forward_headers(HOST_ONLY TO ${host}/registry.h FOLDERS register
                NAMES op_def_registry op_def op_impl_registry op_config_registry device_op_impl_registry)
forward_headers(TO ${host}/tiling/tiling_def.h FOLDERS register NAMES tilingdata_base)
forward_headers(
  HOST_ONLY TO ${host}/contexts.h FOLDERS exe_graph/runtime runtime
  NAMES compute_node_info continuous_vector extended_kernel_context infer_datatype_context infer_shape_context
        infer_shape_range_context kernel_context range runtime_attrs shape storage_format storage_shape tensor
        tensor_data tiling_context tiling_data tiling_parse_context)
forward_headers(HOST_ONLY TO ${host}/platform_manager.h FOLDERS platform NAMES platform_info platform_info_def platform_infos_def soc_spec)
forward_headers(TO ${host}/graph_types.h FOLDERS graph NAMES ge_error_codes)
forward_headers(TO ${host}/secure_c.h FOLDERS . NAMES securec)
forward_headers(TO ${host}/tiling/template_selection.h FOLDERS . NAMES ascendc/host_api/tiling/template_argument graph/c_types)
forward_headers(HOST_ONLY TO ${host}/log.h FOLDERS . NAMES log/ops_log error/ops_error err/ops_err error_util)
forward_headers(HOST_ONLY TO ${host}/log.h FOLDERS log op_common/log NAMES log error_code)
forward_headers(TO ${host}/device_log.h FOLDERS . NAMES base/alog_pub base/dlog_pub base/err_msg dlog_pub toolchain/slog)
forward_headers(HOST_ONLY TO ${host}/log.h FOLDERS ${utilities} NAMES opbase_export)
forward_headers(HOST_ONLY TO ${host}/log.h FOLDERS . aclnn/opdev NAMES op_log)
forward_headers(TO ${host}/rounding.h FOLDERS ${utilities} NAMES math_util)
forward_headers(TO ${host}/platform_queries.h FOLDERS ${utilities} NAMES platform_util)
forward_headers(TO ${host}/float_types.h FOLDERS ${utilities} NAMES bfloat16 fp16)
forward_headers(TO ${host}/shape_inference.h FOLDERS ${utilities} NAMES const_util shape_util)
forward_headers(TO ${host}/shape_inference.h FOLDERS . NAMES op_api/op_util)
forward_headers(TO ${host}/older_inference.h FOLDERS . NAMES op_util runtime_util runtime2_util)
forward_headers(TO ${host}/shape_inference.h FOLDERS . op_host op_common/op_host
                NAMES infershape_broadcast_util infershape_elewise_util infershape_reduce_util)
forward_headers(
  TO ${host}/tiling/tiling_classes.h ${host}/rounding.h ${host}/platform_queries.h FOLDERS op_host tiling_base
  NAMES math_tiling_templates_registry tiling_base tiling_templates_registry tiling_util)
forward_headers(
  TO ${host}/tiling/tiling_base.h ${host}/rounding.h ${host}/platform_queries.h
  FOLDERS op_host op_common/op_host tiling_base NAMES tiling_base_class tiling_base_util)
forward_headers(TO ${host}/tiling/tiling_classes.h FOLDERS tiling NAMES tiling_base tiling_templates_registry tiling_type)
forward_headers(TO runtime/include/tiling/tiling_api.h FOLDERS . NAMES tiling/broadcast/broadcast_tiling)
forward_headers(TO ${host}/kernel_helpers.h FOLDERS op_kernel op_common/op_kernel NAMES math_util platform_util)

# What an operator's own tests use.
forward_headers(TO ${host}/graph_operator.h FOLDERS graph NAMES ascend_string attr_value gnode graph operator)
forward_headers(TO ${host}/graph_operator.h FOLDERS . NAMES gnode graph ge/ge_api_types)
forward_headers(TO ${host}/graph_prototype.h FOLDERS graph NAMES operator_reg)
forward_headers(TO ${host}/testing/context_holder.h FOLDERS exe_graph/runtime runtime NAMES kernel_run_context)
forward_headers(
  TO ${host}/testing/context_builders.h FOLDERS . base/context_builder
  NAMES context_holder op_context_builder_base op_infer_datatype_context_builder op_infer_shape_context_builder
        op_infer_shape_range_context_builder op_tiling_context_builder op_tiling_parse_context_builder)
forward_headers(TO ${host}/testing/space_registry.h FOLDERS base/registry NAMES op_impl_space_registry_v2)

# An operator's hand-written aclnn layer. A collection's own headers of these names come first.
set(opdev runtime/include/vusim/opdev)
forward_headers(TO ${host}/log.h FOLDERS opdev NAMES op_log)
forward_headers(TO ${opdev}/platform.h FOLDERS opdev aclnn/opdev NAMES platform)
forward_headers(
  TO ${opdev}/executor.h FOLDERS opdev aclnn/opdev
  NAMES aicpu/aicpu_task bfloat16 common_types data_type_utils fast_vector format_utils fp16_t framework_op
        make_op_executor op_arg_def op_def op_dfx op_errno op_executor shape_utils small_vector tensor_view_utils)
forward_headers(TO ${opdev}/checks.h FOLDERS aclnn_kernels/common NAMES op_error_check)
forward_headers(TO ${opdev}/moves.h FOLDERS aclnn_kernels NAMES cast contiguous reshape slice transdata transpose)
forward_headers(TO ${opdev}/moves.h FOLDERS level0 NAMES broadcast_to expand fill ones_like squeeze unsqueeze zero_op)
forward_headers(TO runtime/include/aclnn/aclnn_base.h FOLDERS . aclnnop NAMES aclnn_util)
