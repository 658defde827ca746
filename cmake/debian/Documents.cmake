# CPack runs this on the staged files of the .deb. It gives the documents the forms that Debian's
# policy asks for.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
set(documents ${share}/doc/doubleodd)

file(REMOVE ${documents}/LICENSE)
file(WRITE ${documents}/copyright "Copyright the doubleodd project.

Licensed under the Apache License, Version 2.0, whose text is in
/usr/share/common-licenses/Apache-2.0.
")

string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${documents}/changelog "doubleodd (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * CHANGELOG.md lists the changes of each release.

 -- ${CPACK_PACKAGE_CONTACT}  ${now}
")

execute_process(COMMAND gzip -9n ${documents}/changelog ${share}/man/man7/doubleodd.7
                COMMAND_ERROR_IS_FATAL ANY)
