; The stack lies in the screen, so each interrupt draws its return address there.
        org $8000
        di
        ld hl,$9100
        ld de,$9101
        ld bc,256
        ld (hl),$92
        ldir
        ld hl,$C9FB
        ld ($9292),hl
        ld a,$91
        ld i,a
        im 2
        ld sp,$4010
Frame   ei
        halt
        xor a                   ; <- interrupted
        jr Frame
