// Wine 8 lacks bcryptprimitives.dll, from which every library written in Rust takes random bytes.
// This stands in for it in the trials. No wheel holds it.
#include <stddef.h>

unsigned char SystemFunction036(void* bytes, unsigned long count);  // known as RtlGenRandom

__declspec(dllexport) int ProcessPrng(void* bytes, size_t count) {
    return SystemFunction036(bytes, (unsigned long)count);
}
