BasicUpstart2(start)
start: lda #<kept // a comment
	jmp start
/* another */ kept: inx
	.byte 1, 2
.pseudopc $c000 {
far: iny
}
