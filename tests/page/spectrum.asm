; The middle third of the screen filled, under a border that changes with each frame.
        org $8000
        ld hl,$4000
Clear   ld (hl),0
        inc hl
        ld a,h
        cp $58
        jr nz,Clear
Paint   ld (hl),$0E             ; <- tints
        inc hl
        ld a,h
        cp $5B
        jr nz,Paint
        ld hl,$4800
Fill    ld (hl),$F0             ; <- draws
        inc hl
        ld a,h
        cp $50
        jr nz,Fill
        ld iy,$5C3A
Frame   ei
        halt
        ld b,0
Delay   djnz Delay
        inc e
        ld a,e
        and 7
        out ($FE),a             ; <- marks
        jr Frame
