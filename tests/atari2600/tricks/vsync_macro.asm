; The usual macro VERTICAL_SYNC, TIMINT waits, PAL.
        include "game.inc"
        POWER_ON 60,100
Frame   lda #14
Vs      sta WSYNC
        sta VSYNC
        lsr
        bne Vs
        inc tick
        PUT TIM64T,42
        PLACE_SHIP
Wait    bit TIMINT
        bpl Wait
        sta WSYNC
        lda #0
        sta VBLANK
        jsr Kernel
        LINES 50
        OVERSCAN
        LIBRARY
