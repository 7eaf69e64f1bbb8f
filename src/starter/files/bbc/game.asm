; Reef's rules, for acme. The kit draws the picture, and calls game_init once and game_frame in each
; frame. Names that begin with fb_ or FB_ are the kit's; OBJECT_, KIND_ and SCREEN_ are from scene.lua.
; A coordinate is a tile and a fraction of it in 256ths: a pixel is 16, and a line 8.

LIVES           = 3
PEARLS          = 5             ; as many as scene.lua has
SAFE_FRAMES     = 100           ; after a sting, nothing hurts for this long
REEF_LEFT       = 16            ; in tiles
REEF_TOP        = 16
REEF_WIDTH      = 24
SURFACE         = REEF_TOP + 2
WIDTH           = 12            ; the submarine's, in pixels and lines
HEIGHT          = 13
JELLY_HEIGHT    = 14
HEART_BYTES     = 24
RISING          = 1             ; in a jellyfish's fb_state
RED = 1 : YELLOW = 3 : MAGENTA = 5

lives           = $03           ; the zero page is free from here to $2F
pearls          = $04           ; still to find
safe            = $05           ; frames left
stick           = $06
step_x          = $07           ; in pixels and lines, signed
step_y          = $08

game_init
        lda #LIVES
        sta lives
        lda #PEARLS
        sta pearls
        lda #0
        sta safe
        jmp show_hearts

game_frame
        ldx #0
        jsr fb_read_stick
        sta stick
        lda safe
        beq +
        dec safe
+       lda lives
        beq game_over
        lda pearls
        beq game_over
        jsr steer
        jsr aim_camera
        ldx #FB_SLOTS - 1       ; the slots after the scene's objects have whatever is near
-       lda fb_y,x              ; 0 in a free one
        beq +
        jsr act
+       dex
        cpx #FB_OBJECTS
        bcs -
        rts

; The sky is yellow for a win and magenta for a loss. After a pause, fire starts again.
game_over
        lda #YELLOW
        ldx lives
        bne +
        lda #MAGENTA
+       sta fb_sky
        lda safe
        bne +
        lda stick
        and #FB_FIRE
        beq +
        jmp fb_reset
+       rts

; The submarine. The kit's calls keep X, which is its slot.

steer
        ldx #OBJECT_SUBMARINE
        jsr animate
        lda stick
        and #FB_LEFT | FB_RIGHT
        beq .dive
        and #FB_LEFT
        cmp #FB_LEFT            ; sets the carry for left
        lda #1
        bcc +
        lda #-1
+       pha
        jsr fb_flip
        pla
        ldy #0
        jsr try_step
.dive   lda stick
        and #FB_UP | FB_DOWN
        beq .done
        ldy #2
        and #FB_UP
        beq +
        ldy #-2
+       lda #0

; Moves it A pixels and Y lines, unless that would put a corner in rock or in the air.
try_step
        sta step_x
        sty step_y
        !for corner, 0, 3 {
        lda #(corner & 1) * (WIDTH - 1)
        ldy #(corner >> 1) * (HEIGHT - 1)
        jsr is_blocked_after_step
        bcs .done
        }
        lda step_x
        ldy step_y
        jsr fb_move
.done   rts

is_blocked_after_step
        pha
        tya
        clc
        adc step_y
        tay
        pla
        clc
        adc step_x

; Sets the carry if there is no water A pixels and Y lines from slot X's corner.
is_blocked
        jsr fb_locate           ; sets fb_point: two fractions, then two tiles
        lda #SURFACE - 1
        cmp fb_point + 3
        bcs +
        jsr fb_solid_at
+       rts

; The screen's corner goes to fb_camera. Keep the submarine in the middle, and the reef's ends at the edges.
aim_camera
        ldy fb_x_fraction + OBJECT_SUBMARINE
        lda fb_x + OBJECT_SUBMARINE
        sec
        sbc #4
        cmp #REEF_LEFT
        bcs +
        lda #REEF_LEFT
        ldy #0
+       cmp #REEF_LEFT + REEF_WIDTH - 8
        bcc +
        lda #REEF_LEFT + REEF_WIDTH - 8
        ldy #0
+       sty fb_camera
        sta fb_camera + 2
        rts

; The pearls and the jellyfish. X is the slot of one.

act
        ldy #OBJECT_SUBMARINE
        jsr fb_overlap
        lda fb_kind,x
        eor #KIND_PEARL         ; unlike CMP, this keeps the carry
        bne jellyfish
        bcc .done
        jsr fb_remove           ; a fixture is then gone for good
        lda #$50                ; BCD: points in A, hundreds in Y
        ldy #$00
        jsr fb_add_score
        dec pearls
        bne .done
        lda #SAFE_FRAMES
        sta safe
        rts

jellyfish
        bcc +
        jsr sting
+       txa                     ; they take turns, so that few are redrawn in a frame
        eor fb_turns
        and #1
        bne .done
        jsr animate
        lda fb_state,x
        and #RISING
        bne .rise
        ldy #JELLY_HEIGHT + 2
        lda #3
        jsr is_blocked
        ldy #2
        bne +
.rise   ldy #-2
        lda #3
        jsr is_blocked
        ldy #-2
+       bcs .turn
        lda #0
        jmp fb_move
.turn   lda fb_state,x
        eor #RISING
        sta fb_state,x
        rts

; Shows slot X's next frame now and then.
animate
        txa
        eor fb_turns
        and #7
        bne +
        jsr fb_animate
+       rts

sting
        lda safe
        bne .stung
        lda #SAFE_FRAMES
        sta safe
        dec lives
        lda #RED
        ldy #8
        jsr fb_flash

; Draws a heart in the panel for each life. Keeps X.
show_hearts
        !for heart, 0, 2 {
        ldy #HEART_BYTES - 1
-       lda #heart
        cmp lives
        lda #$C0                ; two black pixels
        bcs +
        ora heart_picture,y
+       sta SCREEN_HEARTS + heart * 32,y
        dey
        bpl -
        }
.stung  rts

; Columns of eight lines. A byte is two pixels: 2 makes the left one red, and 1 the right.
heart_picture   !byte 0, 1, 3, 3, 3, 1, 0, 0
                !byte 0, 1, 3, 3, 3, 3, 3, 2
                !byte 0, 0, 2, 2, 2, 0, 0, 0
