; Sundown's rules, for dasm. The kit draws the picture, and calls game_init once and game_frame in
; each overscan. Names that begin with fb_ or FB_ are the kit's; OBJECT_, LOOK_ and BACKDROP_ are
; from scene.lua.

LIVES           = 3
SHOT_SPEED      = 4             ; lines a frame
BOMB_SPEED      = 2
BLAST_FRAMES    = 40
LEFT_EDGE       = 4
RIGHT_EDGE      = 148
SAUCER_EDGE     = RIGHT_EDGE - 8 ; it is twice as wide as the tank
GROUND          = 180

points          = fb_score      ; the kit shows these two bytes, in BCD
lives           = fb_score+1

        SEG.U variables
tank_blast      ds 1            ; frames for which it still burns, or 0
saucer_blast    ds 1
saucer_dx       ds 1
volume          ds 1
        SEG code

game_init SUBROUTINE
        lda #LIVES
        sta lives
        lda #1
        sta saucer_dx
        rts

game_frame SUBROUTINE
        lda SWCHB
        lsr                     ; the console's reset switch
        bcc .again
        jsr fly_saucer
        jsr fly_bomb
        jsr fly_shot
        lda tank_blast
        bne burn_tank
        ldx #0
        jsr fb_read_stick
        ldy lives
        bne drive_tank
        and #FB_FIRE            ; the game is over, until fire is pressed
        bne .again
        rts
.again  jmp fb_reset

; The tank

burn_tank SUBROUTINE
        ldx #OBJECT_TANK
        jsr animate
        dec tank_blast
        bne .done
        lda #LOOK_TANK
        sta fb_look,x
        lda lives
        bne .done
        jsr fb_remove
.done   rts

; A has the stick. The kit's tables have a row for each object, and are ours to change.
drive_tank SUBROUTINE
        tay
        ldx #OBJECT_TANK
        and #FB_LEFT
        beq .right
        lda fb_x,x
        cmp #LEFT_EDGE + 1
        bcc .right
        dec fb_x,x
.right  tya
        and #FB_RIGHT
        beq .tracks
        lda fb_x,x
        cmp #RIGHT_EDGE
        bcs .tracks
        inc fb_x,x
.tracks tya
        and #FB_LEFT | FB_RIGHT
        beq .fire
        jsr animate
.fire   tya
        and #FB_FIRE
        beq .done
        bit fb_flags+OBJECT_SHOT ; FB_SHOWN is bit 7
        bmi .done
        lda #12
        jsr noise
        lda fb_x,x
        clc
        adc #4
        ldy fb_y,x
        ldx #OBJECT_SHOT
        jsr fb_spawn
.done   rts

fly_shot SUBROUTINE
        ldx #OBJECT_SHOT
        lda fb_flags,x
        bpl .done
        lda #0
        ldy #-SHOT_SPEED
        jsr fb_move
        lda fb_y,x
        cmp #FB_FIELD_TOP
        bcc .spent
        lda saucer_blast
        bne .done
        ldy #OBJECT_SAUCER
        jsr fb_overlap
        bcc .done
        jsr explode
        sta saucer_blast
        ldx #0                  ; the left score
        lda #$01
        jsr fb_add_score
        ldx #OBJECT_SHOT
.spent  jsr fb_remove
.done   rts

; The saucer

fly_saucer SUBROUTINE
        ldx #OBJECT_SAUCER
        jsr animate
        lda saucer_blast
        bne .burn
        lda points
        cmp #$10                ; from ten points on, it takes two steps a frame
        bcc .step
        jsr .step
.step   lda saucer_dx
        ldy #0
        jsr fb_move
        lda fb_x,x
        cmp #LEFT_EDGE
        beq .turn
        cmp #SAUCER_EDGE
        bne .done
.turn   lda #0
        sec
        sbc saucer_dx
        sta saucer_dx
.done   rts

.burn   dec saucer_blast
        bne .done
        lda #LOOK_SAUCER        ; the next comes from one side, at a height that the clock picks
        sta fb_look,x
        lda fb_tick
        and #%00111110
        clc
        adc #FB_FIELD_TOP + 6
        tay
        lda #LEFT_EDGE
        bit saucer_dx
        bpl .enter
        lda #SAUCER_EDGE
.enter  jmp fb_spawn

; The saucer lets it go when it is nearly over the tank.
fly_bomb SUBROUTINE
        ldx #OBJECT_BOMB
        lda fb_flags,x
        bmi .fall
        lda saucer_blast
        ora tank_blast
        bne .done
        lda fb_x+OBJECT_SAUCER
        sec
        sbc fb_x+OBJECT_TANK
        clc
        adc #8
        cmp #9
        bcs .done
        lda fb_x+OBJECT_SAUCER
        adc #7
        ldy fb_y+OBJECT_SAUCER
        jmp fb_spawn

.fall   lda #0
        ldy #BOMB_SPEED
        jsr fb_move
        lda fb_y,x
        cmp #GROUND
        bcs .spent
        ldy #OBJECT_TANK
        jsr fb_overlap
        bcc .done
        jsr explode
        sta tank_blast
        dec lives
        bne .spent
        lda #3 * BLAST_FRAMES   ; the last burns longer, so a busy thumb does not start again at once
        sta tank_blast
        lda #BACKDROP_NIGHT
        jsr fb_set_backdrop
.spent  jsr fb_remove
.done   rts

; Looks and sounds

; Shows object X's next frame, in every fourth of the television's.
animate SUBROUTINE
        lda fb_tick
        and #3
        bne .done
        jsr fb_animate
.done   rts

; Makes object Y a blast, and gives the frames that it lasts in A.
explode SUBROUTINE
        lda #LOOK_BLAST
        sta fb_look,y
        lda #31
        jsr noise
        lda #BLAST_FRAMES
        rts

; Starts a noise. The larger A is, up to 31, the deeper and longer.
noise SUBROUTINE
        sta volume
        sta AUDF0
        lda #8
        sta AUDC0
        rts

; The scene's hook, which lets the noise die away.
sound SUBROUTINE
        lda volume
        lsr
        sta AUDV0
        beq .done
        dec volume
.done   rts
