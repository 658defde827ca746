# Tests of libdoubleodd.
