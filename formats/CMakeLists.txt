include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)

find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(yaml-cpp REQUIRED)

set(libraries nlohmann_json::nlohmann_json pugixml::pugixml yaml-cpp)
vusim_part(formats PUBLIC vusim_model PRIVATE ${libraries} TEST_LIBRARIES ${libraries})
vusim_embed(vusim_formats presets.inc ${PROJECT_SOURCE_DIR}/configs/*.yaml)
