/* The adx back end: 64-bit assembly with mulx, adcx and adox. Include a curve's header first. */
#ifndef DODD_ADX_H
#define DODD_ADX_H

#define BACKEND adx
#define SCAN_BYTES 16 /* SSE2, which every x86-64 CPU has */
#define SCAN_TARGET

#include "group/comb_portable.h"
#include "x86_64/kernels.h"
#include "x86_64/scan.h"

#endif
