/* The same on every board: 16 KB of RAM, and a page of flash provisioned with the CA certificate. */
MEMORY {
    FLASH (rx) : ORIGIN = 0, LENGTH = 128K
    RAM (rw) : ORIGIN = 0x20000000, LENGTH = 16K
}
ca_certificate = 0x20000;
INCLUDE sections.ld
