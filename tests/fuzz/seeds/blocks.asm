; One block of each kind that a .tzx may have besides the standard one, for acme.
        * = 0
        !byte $11 : !word 2168, 667, 735, 855, 1710, 100 : !byte 8 : !word 10 : !24 3 : !byte $ff, 1, $fe
        !byte $21, 1, 'g', $24, 2, 0
        !byte $12 : !word 2168, 50
        !byte $13, 2 : !word 667, 735
        !byte $25, $22
        !byte $14 : !word 855, 1710 : !byte 6 : !word 0 : !24 2 : !byte 1, 2
        !byte $15 : !word 79, 1 : !byte 8 : !24 2 : !byte $f0, $cc
        !byte $19 : !32 + - * - 4 : !word 1 : !32 2 : !byte 2, 2 : !32 8 : !byte 2, 2
        !byte 0 : !word 2168, 0 : !byte 1 : !word 667, 735 : !byte 0 : !word 9 : !byte 1 : !word 1
        !byte 0 : !word 855, 855 : !byte 0 : !word 1710, 1710 : !byte $a5
+       !byte $20, 0, 0, $23, 1, 0
        !byte $28, 5, 0, 1, 1, 0, 1, 's'
        !byte $2a : !32 0
        !byte $2b : !32 1 : !byte 1
        !byte $30, 1, 't', $31, 1, 1, 'm', $32, 4, 0, 1, 0, 1, 'a', $33, 1, 0, 1, 0
        !text $35, "0123456789abcdef" : !32 1 : !byte 0
        !text $5a, "XTape!", $1a, 1, 20
