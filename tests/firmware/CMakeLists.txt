# Bare-metal tests.
