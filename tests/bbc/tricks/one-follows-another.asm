; One sprite moves on ahead of the beam, and another takes its place behind the beam. Each frame has both.
; frames: 60
        !source "game.inc"

start   +game $4000, blank
loop    jsr wait_vsync
        lda #2
        jsr move
        ldy #170
        jsr think
        lda #0
        jsr move
        inc tick
        jmp loop

; Moves the sprite that is A places ahead on by one. A place is as wide as a sprite.
move    lsr
        adc tick
        pha
        ldy #0
        jsr put
        pla
        clc
        adc #1
        ldy #$3f
put     sty ink
        and #15
        asl
        asl
        ldx #10
        jsr locate
        jmp block
