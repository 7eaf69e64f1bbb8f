; A block of characters with a sprite over it, and a border that changes colour part of the way down.
        !source "common.inc"

main    ldx #39
-       lda #BLOCK
        sta SCREEN + 12 * 40,x  ; <- draws
        lda #7
        sta COLOURS + 12 * 40,x
        dex
        bpl -
        +sprite 0, 100, 140, SOLID
        lda #2
        sta $d027               ; <- tints
        +poke $d015, 1
frame   +wait_frame
        inc $d020
        +wait 100
        lda #5
        sta $d020               ; <- marks
        jmp frame
