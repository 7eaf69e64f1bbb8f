; Night Flight's rules, for acme. The kit draws the picture, and calls game_init once and game_frame
; in each frame. Names that begin with fb_ or FB_ are the kit's; OBJECT_, LOOK_ and COLOURS_ are from
; scene.lua.

LIVES           = 3
SAFE_FRAMES     = 100           ; after a crash, nothing hurts for this long
FASTEST         = 32            ; up or down, in sixteenths of a pixel a frame
BALLOON_HEIGHT  = 21
CEILING         = FB_WINDOW_Y
FLOOR           = FB_WINDOW_Y + 126
LEFT_EDGE       = FB_WINDOW_X + 12
RIGHT_EDGE      = 250
OFF_RIGHT       = FB_WINDOW_X + 320

BORDER          = $D020
BLACK = 0 : WHITE = 1 : RED = 2 : PINK = 10

lives           !byte 0
safe            !byte 0         ; frames left
fall            !byte 0         ; the balloon's speed downwards, signed
fraction        !byte 0         ; of its y, in sixteenths
stick           !byte 0
dice            !byte 1

game_init
        lda #LIVES
        sta lives
        lda #0
        sta fall
        sta fb_score            ; six digits of BCD, which the kit shows
        sta fb_score + 1
        sta fb_score + 2
        rts

game_frame
        ldx #0                  ; control port 2
        jsr fb_read_stick
        sta stick
        ldx #FB_OBJECTS - 1     ; objects are numbered in the scene's order
-       jsr drift
        dex
        cpx #OBJECT_PLANE1
        bcs -
        jsr show_status
        lda safe
        beq +
        dec safe
+       lda lives
        bne fly_balloon
        lda safe                ; the game is over; after a pause, fire starts another
        bne +
        lda stick
        and #FB_FIRE
        bne start_again
+       rts

start_again
        jsr game_init
        lda #SAFE_FRAMES / 2
        sta safe
        lda #CEILING + 50
        sta fb_y + OBJECT_BALLOON
        rts

; The balloon. The kit's tables have a row for each object, and are ours to change.

fly_balloon
        ldx fb_x + OBJECT_BALLOON
        lda stick
        and #FB_LEFT
        beq +
        cpx #LEFT_EDGE + 1
        bcc +
        dex
+       lda stick
        and #FB_RIGHT
        beq +
        cpx #RIGHT_EDGE
        bcs +
        inx
+       stx fb_x + OBJECT_BALLOON
        stx fb_x + OBJECT_BASKET

        ldx fall                ; it sinks, unless the burner is lit
        inx
        ldy #LOOK_BASKET
        lda stick
        and #FB_UP | FB_FIRE
        beq +
        dex
        dex
        iny                     ; the basket's second frame has the flame
+       sty fb_look + OBJECT_BASKET
        txa
        clc
        adc #FASTEST
        cmp #2 * FASTEST + 1
        bcs +
        stx fall

+       lda fall
        clc
        adc #FASTEST            ; too much by that, which saves shifting a sign
        clc
        adc fraction
        tay
        and #15
        sta fraction
        tya
        lsr
        lsr
        lsr
        lsr
        clc
        adc fb_y + OBJECT_BALLOON
        sec
        sbc #FASTEST / 16
        cmp #CEILING
        bcc .stop
        cmp #FLOOR + 1
        bcs .stop
        sta fb_y + OBJECT_BALLOON
        adc #BALLOON_HEIGHT
        sta fb_y + OBJECT_BASKET
        rts
.stop   lda #0
        sta fall
        rts

; The planes and the stars. X is one of them, and the kit's calls keep it.

drift
        lda fb_tick
        and #3
        bne +
        jsr fb_animate
+       lda #-1
        cpx #OBJECT_STAR1
        bcs +
        lda #-2
        ldy fb_score + 1        ; from 200 points on, planes are faster
        cpy #$02
        bcc +
        lda #-3
+       ldy #0
        jsr fb_move
        lda fb_x_high,x
        bmi come_again          ; it has left on the left
        ldy #OBJECT_BALLOON
        jsr fb_overlap
        bcc .done
        cpx #OBJECT_STAR1
        bcs collect
        lda safe
        bne .done
        lda #SAFE_FRAMES
        sta safe
        dec lives
        bne come_again
        lda #0                  ; a y of 0 hides an object
        sta fb_y + OBJECT_BALLOON
        sta fb_y + OBJECT_BASKET
.done   rts

collect
        lda #$10                ; BCD: points in A, hundreds in Y
        ldy #$00
        jsr fb_add_score
come_again
        ldy fb_y,x
        cpx #OBJECT_STAR1
        bcc +
        jsr roll                ; a star takes a new height
        lsr
        adc #CEILING + 4
        tay
+       jsr roll
        and #63
        clc
        adc #<OFF_RIGHT
        sec                     ; the ninth bit of x
        jmp fb_spawn

; Gives a random byte in A, from a shift register.
roll
        lda dice
        asl
        bcc +
        eor #$CF
+       sta dice
        eor fb_tick
        rts

; The hearts and the notice are in panel.png. Colouring their cells black hides them.
show_status
        ldx #2
-       lda #BLACK
        cpx lives
        bcs +
        lda #PINK
+       sta COLOURS_HEARTS,x
        dex
        bpl -
        lda #BLACK
        ldx lives
        bne +
        lda #WHITE
+       ldx #15
-       sta COLOURS_NOTICE,x
        dex
        bpl -
        lda #BLACK              ; the border is red just after a crash
        ldx safe
        cpx #SAFE_FRAMES - 12
        bcc +
        lda #RED
+       sta BORDER
        rts
