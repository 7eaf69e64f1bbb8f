; A .crt of the hardware KIND, for acme: two banks of 8K, or one chip of 16K.
        * = 0
        !text "C64 CARTRIDGE   ", 0, 0, 0, $40, 1, 0, 0, KIND, 0, KIND != 0
        !fill $40 - *
!for bank, 0, KIND != 0 {
        !set pages = $40 - $20 * (KIND != 0)
        !text "CHIP", 0, 0, pages, $10, 0, 0, 0, bank, $80, 0, pages, 0
        !word $8009, $8009
        !byte $c3, $c2, $cd, $38, $30
        inc $d020
        jmp $8009
        !fill pages * 256 - 15
}
