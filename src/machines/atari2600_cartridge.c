#include "machines/atari2600_cartridge.h"

#include <string.h>

#include "cpu/words.h"

enum { KB = 1024, SLOT = 4 * KB, ADDRESS_LINES = 0x1FFF, RAM_SELECT_3E = 0x3E };

static const struct {
    uint16_t first_hotspot, last_hotspot;
} SCHEMES[] = {
    [CARTRIDGE_PLAIN] = {1, 0},        [CARTRIDGE_F8] = {0x1FF8, 0x1FF9}, [CARTRIDGE_F6] = {0x1FF6, 0x1FF9},
    [CARTRIDGE_F4] = {0x1FF4, 0x1FFB}, [CARTRIDGE_FA] = {0x1FF8, 0x1FFA}, [CARTRIDGE_E0] = {0x1FE0, 0x1FF7},
    [CARTRIDGE_E7] = {0x1FE0, 0x1FEB}, [CARTRIDGE_3F] = {0x0000, 0x003F}, [CARTRIDGE_3E] = {0x003E, 0x003F},
};

static CartridgeScheme scheme_of(const FbMedium *medium)
{
    return medium->format % CARTRIDGE_SUPERCHIP;
}

bool cartridge_can_start(const uint8_t *end)
{
    const unsigned reset = word_at(end - 4);
    return (reset & CARTRIDGE_SELECT) && reset % SLOT < 0xFFC;
}

/* A real cartridge wakes in any bank. This one takes the first that has a reset vector. */
void cartridge_power_on(Cartridge *cartridge, const FbMedium *medium)
{
    memset(cartridge, 0, sizeof *cartridge);
    const CartridgeScheme scheme = scheme_of(medium);
    if (scheme == CARTRIDGE_E0)
        memcpy(cartridge->banks, (const uint8_t[]){4, 5, 6}, sizeof cartridge->banks);
    if (scheme >= CARTRIDGE_F8 && scheme <= CARTRIDGE_FA)
        for (size_t end = SLOT; end < medium->size && !cartridge_can_start(medium->bytes + end); end += SLOT)
            cartridge->banks[0]++;
}

static CartridgePlace rom(uint16_t address, size_t bank, size_t bank_size)
{
    return (CartridgePlace){.address = {address, (uint8_t)bank, FB_SPACE_ROM,
                                        (uint32_t)(bank * bank_size + (address & (bank_size - 1)))}};
}

/* RAM of `size` bytes shows twice, one port after the other. */
static CartridgePlace ram(uint16_t address, unsigned bank, unsigned base, unsigned size, bool writes_first)
{
    return (CartridgePlace){.address = {address, (uint8_t)bank, FB_SPACE_RAM, base + address % size},
                            .write_port = (address / size % 2 == 0) == writes_first};
}

CartridgePlace cartridge_locate(const Cartridge *cartridge, const FbMedium *medium, uint16_t address)
{
    const unsigned offset = address % SLOT;
    const CartridgeScheme scheme = scheme_of(medium);
    const unsigned ram_bank = cartridge->ram_bank;
    const size_t half = SLOT / 2;
    const size_t last_half = medium->size / half - 1;
    switch (scheme) {
    case CARTRIDGE_E0:
        return rom(address, offset < 3 * KB ? cartridge->banks[offset / KB] : 7, KB);
    case CARTRIDGE_E7:
        if (offset < half)
            return cartridge->ram_in ? ram(address, 0, 0, KB, true) : rom(address, cartridge->banks[0], half);
        return offset < half + 512 ? ram(address, ram_bank, KB + 256 * ram_bank, 256, true)
                                   : rom(address, last_half, half);
    case CARTRIDGE_3F:
    case CARTRIDGE_3E:
        if (offset < half && cartridge->ram_in)
            return ram(address, ram_bank, KB * ram_bank, KB, false);
        return rom(address, offset < half ? cartridge->banks[0] : last_half, half);
    default: {
        const unsigned ram_size = scheme == CARTRIDGE_FA                 ? 256
                                  : medium->format & CARTRIDGE_SUPERCHIP ? 128
                                                                         : 0;
        if (offset < 2 * ram_size)
            return ram(address, 0, 0, ram_size, true);
        return rom(address, cartridge->banks[0], medium->size < SLOT ? medium->size : SLOT);
    }
    }
}

bool cartridge_is_hotspot(const FbMedium *medium, uint16_t address, bool writing)
{
    const CartridgeScheme scheme = scheme_of(medium);
    address &= ADDRESS_LINES;
    return address >= SCHEMES[scheme].first_hotspot && address <= SCHEMES[scheme].last_hotspot &&
           (writing || (address & CARTRIDGE_SELECT));
}

/* A smaller E7 board leaves out the lowest banks; with six, the first two answer twice. */
static void switch_e7(Cartridge *cartridge, size_t bank_count, unsigned hotspot)
{
    const unsigned missing = 8 - (unsigned)bank_count;
    if (hotspot >= 8) {
        cartridge->ram_bank = (uint8_t)(hotspot - 8);
    } else if (hotspot >= missing || bank_count == 6) {
        cartridge->ram_in = hotspot == 7;
        cartridge->banks[0] = (uint8_t)(hotspot >= missing ? hotspot - missing : hotspot);
    }
}

bool cartridge_switch(Cartridge *cartridge, const FbMedium *medium, uint16_t address, uint8_t value)
{
    uint8_t before[offsetof(Cartridge, ram)];
    memcpy(before, cartridge, sizeof before);
    const CartridgeScheme scheme = scheme_of(medium);
    const unsigned hotspot = (address & ADDRESS_LINES) - (unsigned)SCHEMES[scheme].first_hotspot;
    const size_t halves = medium->size / (SLOT / 2);
    if (scheme == CARTRIDGE_E0) {
        cartridge->banks[hotspot / 8] = hotspot % 8;
    } else if (scheme == CARTRIDGE_E7) {
        switch_e7(cartridge, halves, hotspot);
    } else if (scheme == CARTRIDGE_3F || scheme == CARTRIDGE_3E) {
        cartridge->ram_in = scheme == CARTRIDGE_3E && (address & ADDRESS_LINES) == RAM_SELECT_3E;
        if (cartridge->ram_in)
            cartridge->ram_bank = value % (CARTRIDGE_RAM_SIZE / KB);
        else
            cartridge->banks[0] = (uint8_t)(value % halves);
    } else {
        cartridge->banks[0] = (uint8_t)hotspot;
    }
    return memcmp(before, cartridge, sizeof before) != 0;
}
