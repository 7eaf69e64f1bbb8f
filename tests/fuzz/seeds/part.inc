; Every assembler takes this, for either processor.
        nop
