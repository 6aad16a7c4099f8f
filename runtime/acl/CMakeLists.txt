# All that a program from vusim cc links to, in one shared library so that linking is quick.
file(GLOB sources CONFIGURE_DEPENDS *.cpp ../aclnn/*.cpp)
add_library(vusim_acl SHARED ${sources})
set_target_properties(vusim_acl PROPERTIES OUTPUT_NAME vusim_runtime
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib DEFINE_SYMBOL "")
target_compile_definitions(vusim_acl PRIVATE VUSIM_VERSION="${PROJECT_VERSION}")
target_compile_options(vusim_acl PRIVATE -fno-semantic-interposition)
vusim_precompile(vusim_acl part)

target_link_libraries(vusim_acl PRIVATE vusim_runtime fmt::fmt)
# A host's function may have the name of one of ours.
target_link_options(vusim_acl PRIVATE ${whole_api} LINKER:-Bsymbolic-functions)
# The device lasts as long as the process, even if it came by dlopen.
target_link_options(vusim_acl PRIVATE LINKER:-z,nodelete)
