# CPack runs this last on the staged files of each package, which would otherwise keep the builder's
# umask: everyone may read them, and only their owner may write.
if(CMAKE_HOST_UNIX)
  execute_process(COMMAND chmod -R go=u-w ${CPACK_TEMPORARY_DIRECTORY} COMMAND_ERROR_IS_FATAL ANY)
endif()
