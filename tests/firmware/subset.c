/* Prints which schemes a build has, and which of jq255e's operations work in it. One that is left
 * out must say so, in its status and in the scheme's flags. */
#include <string.h>

#include <doubleodd/doubleodd.h>

#include "board.h"

/* From tests/vectors/jq255e.txt: the private key 1 signs "abc" in raw mode. */
static const uint8_t private_key[32] = {1};
static const uint8_t signature[48] = {
    0x14, 0xEA, 0x65, 0xA0, 0x7B, 0xE1, 0x7B, 0x6D, 0x29, 0x96, 0x46, 0x97, 0x4B, 0x83, 0xC1, 0x4C,
    0xAB, 0x99, 0xDE, 0x7B, 0x81, 0xF0, 0x5D, 0xF5, 0x02, 0x09, 0xA3, 0xF4, 0xE6, 0x7E, 0x94, 0xD7,
    0xEB, 0xFE, 0x33, 0x8A, 0x29, 0x9E, 0x65, 0x7B, 0xDD, 0x1D, 0xCB, 0x34, 0x48, 0xA2, 0xB1, 0x03};

static void report(const char *operation, uint32_t flag, doubleodd_status status)
{
    const bool built = doubleodd_scheme_flags(doubleodd_jq255e()) & flag;
    if (status != (built ? DOUBLEODD_OK : DOUBLEODD_ERROR_UNSUPPORTED_OPERATION)) {
        board_print(doubleodd_status_text(status));
        board_exit(1);
    }
    if (built)
        board_print(operation);
}

int main(void)
{
    for (size_t i = 0; i < doubleodd_scheme_count(); i++) {
        board_print(doubleodd_scheme_name(doubleodd_scheme_at(i)));
        board_print(" ");
    }

    uint8_t bytes[sizeof signature];
    memset(bytes, 0xFF, 32); /* the generator's encoding, -1 */
    bytes[0] = 0x24, bytes[1] = 0xB7, bytes[31] = 0x7F;
    doubleodd_public_key key;
    if (doubleodd_public_key_import(&key, doubleodd_jq255e(), bytes, 32) != DOUBLEODD_OK)
        return 1;

    const doubleodd_message message = doubleodd_message_raw("abc", 3);
    doubleodd_keypair pair;
    const doubleodd_status no_pair =
        doubleodd_keypair_import(&pair, doubleodd_jq255e(), private_key, 32);
    report("exchange ", DOUBLEODD_SCHEME_EXCHANGES,
           no_pair ? no_pair : doubleodd_exchange(bytes, 32, &pair, &key));
    report("sign ", DOUBLEODD_SCHEME_SIGNS,
           no_pair ? no_pair : doubleodd_sign(bytes, sizeof bytes, NULL, &pair, &message, NULL));
    report("verify ", DOUBLEODD_SCHEME_VERIFIES,
           doubleodd_verify(&key, &message, signature, sizeof signature));
    board_print("\n");
    return 0;
}
