; New noise all over the Spectrum's screen, as fast as it can be made: a film that does not pack.
        org $8000
        di
        ld de,1
Screen  ld hl,$4000
Byte    ld a,r
        add a,e
        rlca
        add a,d
        ld d,e
        ld e,a
        ld (hl),a
        inc hl
        ld a,h
        cp $5B
        jr nz,Byte
        jr Screen
