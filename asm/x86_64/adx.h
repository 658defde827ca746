/* The adx back end: 64-bit assembly with mulx, adcx and adox. Include a curve's header first. */
#ifndef DODD_ADX_H
#define DODD_ADX_H

#define BACKEND adx

#include "x86_64/kernels.h"

#include "group/comb_portable.h"
#include "x86_64/scan_sse2.h"

#endif
