; A band of mode 2 filled, on a background that changes colour with each frame.
        !source "game.inc"

start   +game $4000, grid
        +word ptr, $5C00
        ldy #0
-       lda #$0C
        sta (ptr),y             ; <- draws
        iny
        bne -
        inc ptr + 1
        lda ptr + 1
        cmp #$64
        bne -
        lda #MODE2
        sta ULA                 ; <- tints
loop    jsr wait_vsync
        +delay 100 * 128
        inc tick
        lda tick
        and #7
        sta PAL                 ; <- marks
        jmp loop
