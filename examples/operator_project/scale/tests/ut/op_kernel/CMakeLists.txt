if(UT_TEST_ALL OR OP_KERNEL_UT)
  AddOpTestCase(scale "ascend910b" "-DDTYPE_X=float")
endif()
