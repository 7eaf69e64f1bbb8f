#include "chips/dfs_disc.h"

#include "cpu/words.h"

enum { LOCKED = 0x80 };

static uint32_t field(const uint8_t *bytes, unsigned top_bits)
{
    return word_at(bytes) | (top_bits & 3) << 16;
}

DfsFile dfs_file(const uint8_t *side, unsigned index)
{
    const uint8_t *name = side + (size_t)DFS_ENTRY_SIZE * (index + 1);
    const uint8_t *facts = name + DFS_SECTOR_SIZE;
    const unsigned tops = facts[6];
    DfsFile file = {.directory = (char)(name[DFS_NAME_SIZE] & ~LOCKED),
                    .is_locked = name[DFS_NAME_SIZE] & LOCKED,
                    .load = field(facts, tops >> 2),
                    .execute = field(facts + 2, tops >> 6),
                    .length = field(facts + 4, tops >> 4),
                    .sector = (uint16_t)((tops & 3) << 8 | facts[7])};
    for (unsigned i = 0; i < DFS_NAME_SIZE; i++)
        file.name[i] = (char)(name[i] & ~LOCKED);
    for (unsigned i = DFS_NAME_SIZE; i > 0 && (file.name[i - 1] == ' ' || file.name[i - 1] == '\0'); i--)
        file.name[i - 1] = '\0';
    return file;
}

static int capital(char letter)
{
    return letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
}

static bool fits_character(char wanted, char found)
{
    return wanted == '#' || wanted == '*' || capital(wanted) == capital(found);
}

static bool fits(const char *pattern, const char *name)
{
    const char *star = NULL;
    const char *resume = name;
    while (*name != '\0') {
        if (*pattern == '*') {
            star = ++pattern;
            resume = name;
        } else if (*pattern != '\0' && fits_character(*pattern, *name)) {
            pattern++;
            name++;
        } else if (star != NULL) {
            pattern = star;
            name = ++resume;
        } else {
            return false;
        }
    }
    while (*pattern == '*' || *pattern == '#') /* names are padded */
        pattern++;
    return *pattern == '\0';
}

int dfs_find(const uint8_t *side, char directory, const char *name)
{
    for (unsigned i = 0; i < dfs_file_count(side); i++) {
        const DfsFile file = dfs_file(side, i);
        if (fits_character(directory, file.directory) && fits(name, file.name))
            return (int)i;
    }
    return -1;
}
