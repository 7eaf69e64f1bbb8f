; Two overlays with a store at the same address, colour RAM given more than four bits, and a multicolour sprite.
        !source "common.inc"

!macro run .overlay {
        ldx #15
-       lda .overlay,x
        sta $c000,x
        dex
        bpl -
        jsr $c000
        +wait_frame
        +wait_frame
}

main    +poke SCREEN, BLOCK
        lda #$f7
        sta COLOURS             ; <- tints
        lda #13
        sta $d026               ; <- shares
        +sprite 0, 100, 100, SOLID
        +poke $d01c, 1
        +poke $d015, 1
        +run title
        +run game
        jmp *

title   !pseudopc $c000 {
        lda #1
        sta $d021
        rts
        }
game    !pseudopc $c000 {
        lda #2
        sta $d020               ; <- draws
        rts
        }
        !fill 16
