# vusim_embed(TARGET OUTPUT GLOB)
#
# Gives TARGET a file OUTPUT to include, with a line `{"stem", "text"},` for each text file that GLOB matches.
# The build notices when such a file is added, changed or removed.
function(vusim_embed target output glob)
  file(GLOB files CONFIGURE_DEPENDS ${glob})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})

  set(rows "")
  foreach(file IN LISTS files)
    cmake_path(GET file STEM LAST_ONLY stem)
    file(READ ${file} text)
    string(APPEND rows "{\"${stem}\", R\"embedded(${text})embedded\"},\n")
  endforeach()

  set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
  file(CONFIGURE OUTPUT ${folder}/${output} CONTENT "@rows@" @ONLY)
  target_include_directories(${target} PRIVATE ${folder})
endfunction()
