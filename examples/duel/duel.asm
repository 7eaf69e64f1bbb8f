; Duel. Fly with the joystick and fire with the button. A hit scores a point, and so does the comet
; if it reaches the other ship: shooting it sends it their way. The arena changes with each point.
; The console flies a ship until its joystick is touched. First to 10 wins; reset starts again.
; SPDX-License-Identifier: 0BSD

WINNING_SCORE   = $10
SHIP_WIDTH      = 8
SHIP_HEIGHT     = 11
COMET_WIDTH     = 4
COMET_HEIGHT    = 6
SHOT_SPEED      = 3
BLAST_FRAMES    = 48
FIELD_BOTTOM    = FB_FIELD_TOP + FB_FIELD_LINES
SHOT            = OBJECT_RED_SHOT - OBJECT_RED  ; from a ship's row in the tables to its shot's

        SEG.U variables
stick           ds 1
human           ds 2            ; not 0 once that joystick has been used
safe_x          ds 2            ; where each ship last touched no wall
safe_y          ds 2
shot_speed      ds 2
comet_dx        ds 1
comet_dy        ds 1
blast           ds 1            ; frames until the next round
volume          ds 1
        SEG code

game_init SUBROUTINE
        lda #0
        sta fb_score
        sta fb_score+1
        lda #1
        sta comet_dx
        sta comet_dy
new_round
        ldx #OBJECT_BLUE
.ship   lda start_look,x
        sta fb_look,x
        lda #0
        sta fb_flags+SHOT,x
        lda start_x,x
        ldy #100
        jsr fb_spawn
        cpx #OBJECT_BLUE
        jsr fb_flip
        dex
        bpl .ship
        ldx #OBJECT_COMET
        lda #78
        ldy #60
        jmp fb_spawn

game_frame SUBROUTINE
        lda SWCHB
        lsr                     ; the reset switch
        bcc game_init
        lda blast
        bne explode
        jsr move_comet
        ldx #OBJECT_BLUE
.ship   jsr steer
        jsr fly
        jsr shoot
        jsr take_hits
        dex
        bpl .ship
        rts

; The round is over. After the last, the wreck stays until reset.
explode SUBROUTINE
        and #7
        bne .count
        ldx #OBJECT_BLUE
.ship   lda fb_look,x
        cmp #LOOK_BLAST
        bcc .next
        jsr fb_animate
.next   dex
        bpl .ship
.count  dec blast
        bne .done
        lda #WINNING_SCORE
        cmp fb_score
        beq .won
        cmp fb_score+1
        beq .won
        lda fb_backdrop
        eor #1
        jsr fb_set_backdrop
        jmp new_round
.won    lda #8
        sta blast
.done   rts

; Fills `stick` for ship X. The console keeps level with the other ship, drifts, and fires.
steer SUBROUTINE
        jsr fb_read_stick
        sta stick
        ora human,x
        sta human,x
        bne .done
        txa
        eor #1
        tay
        lda fb_tick
        eor start_x,x
        and #$60
        beq .climb              ; now and then it looks for a way round
        lda fb_y,y
        sec
        sbc fb_y,x
        bcc .climb
        beq .level
        lda #FB_DOWN
.level  ora #FB_FIRE
        bne .store
.climb  lda #FB_UP | FB_FIRE
.store  sta stick
.done   rts

; Moves ship X, or backs it out of a wall that it touched in the last frame.
fly SUBROUTINE
        lda CXP0FB,x
        bpl .clear
        lda safe_x,x
        ldy safe_y,x
        jmp fb_spawn
.clear  lda fb_x,x
        sta safe_x,x
        bit stick
        bpl .left
        cmp #160 - SHIP_WIDTH
        bcs .face
        inc fb_x,x
.face   clc
        jsr fb_flip
.left   bit stick
        bvc .down
        lda fb_x,x
        beq .turn
        dec fb_x,x
.turn   sec
        jsr fb_flip
.down   ldy fb_y,x
        sty safe_y,x
        lda #FB_DOWN
        bit stick
        beq .up
        cpy #FIELD_BOTTOM - SHIP_HEIGHT
        bcs .up
        inc fb_y,x
.up     lsr
        bit stick
        beq .flame
        cpy #FB_FIELD_TOP + 1
        bcc .flame
        dec fb_y,x
.flame  lda fb_tick
        and #3
        bne .done
        jsr fb_animate
.done   rts

; Fires ship X's shot, or carries it on until it meets a wall, the edge or the comet.
shoot SUBROUTINE
        lda fb_flags+SHOT,x
        bmi .flying
        lda #FB_FIRE
        bit stick
        beq .done
        sta volume
        sta AUDC0
        sta AUDF0
        lda fb_flags,x
        and #FB_MIRRORED
        beq .aim
        lda #-2 * SHOT_SPEED
.aim    clc
        adc #SHOT_SPEED
        sta shot_speed,x
        lda fb_y,x
        clc
        adc #4
        sta fb_y+SHOT,x
        lda fb_x,x
        adc #2
        sta fb_x+SHOT,x
        lda #FB_SHOWN
        bne .set
.flying lda CXM0FB,x
        bmi .spent
        asl
        bpl .onward
        lda #2
        ldy shot_speed,x
        bpl .strike
        lda #-2
.strike sta comet_dx
        bne .spent
.onward lda fb_x+SHOT,x
        clc
        adc shot_speed,x
        sta fb_x+SHOT,x
        cmp #160 - 4
        bcc .done
.spent  lda #0
.set    sta fb_flags+SHOT,x
.done   rts

; Blows up ship X if the other's shot or the comet has reached it.
take_hits SUBROUTINE
        ldy #OBJECT_COMET
        jsr fb_overlap
        bcs .hit
        txa
        eor #1
        adc #SHOT
        tay
        jsr fb_overlap
        bcc .done
.hit    lda #LOOK_BLAST
        sta fb_look,x
        lda #BLAST_FRAMES
        sta blast
        lda #31
        sta volume
        sta AUDF0
        txa
        pha
        eor #1
        tax
        lda #1
        jsr fb_add_score
        pla
        tax
.done   rts

; The comet passes over the walls, and bounces off the edges.
move_comet SUBROUTINE
        ldx #OBJECT_COMET
        lda comet_dx
        ldy comet_dy
        jsr fb_move
        lda fb_x,x
        ldy #1
        cmp #3
        bcc .across
        ldy #-1
        cmp #160 - COMET_WIDTH - 2
        bcc .down
.across sty comet_dx
.down   lda fb_y,x
        ldy #1
        cmp #FB_FIELD_TOP + 1
        bcc .turn
        ldy #-1
        cmp #FIELD_BOTTOM - COMET_HEIGHT
        bcc .done
.turn   sty comet_dy
.done   rts

; The kit calls this once a frame. Shots and blasts are noise that dies away.
sound SUBROUTINE
        lda volume
        lsr
        sta AUDV0
        beq .done
        dec volume
.done   rts

start_x         .byte 12,140
start_look      .byte LOOK_RED,LOOK_BLUE
