-- Both plotters against the twin, byte for byte, and what they cost. --seed chooses the cases.
local SCREEN, EMPTY = 0x4000, 0x19
local CASES = 50000

local function ring(x, y) return SCREEN + (x // 4 + y * 8) % 0x4000 end
local function place(x, y) return { x & 255, y & 255, x >> 8 & 255, y >> 8 & 255 } end
local function canvas(x, y)
  local bytes = place(x, y)
  return table.move({ 0xF0, 0xF8, 7, 7, ring(x, y) & 255, ring(x, y) >> 8 }, 1, 6, 5, bytes)
end
local function any_origin(random) return random(0, 2047) * 32, random(0, 1023) * 64 end

local OBJECT = { fb_origin = bytes(10), fb_at = bytes(4), fb_sprite = byte, fb_tint = byte, fb_turn = byte, fb_squeeze = byte,
  fb_canvas = 0 }
local TILE = { fb_origin = bytes(10), fb_at = bytes(4), fb_cell_tile = byte, fb_tint = byte }

local function open(scene)
  local kit = start(scene)
  kit:run_to "fb_main_loop"
  local function count(from, to) return kit:symbol(to) - kit:symbol(from) end
  return kit, count("fb_widths", "fb_heights"), count("fb_pairs", "fb_tile_sprites"), count("fb_tile_sprites", "fb_tile_offsets")
end

-- Every alignment with the sheet, the screen's bytes and rows, and the end of the ring.
local function worst_plot(kit, sprite, cases)
  return kit:prove { "fb_plot", against = twin, inputs = OBJECT, outputs = { [SCREEN] = bytes(0x4000) }, scratch = any, cases = cases,
    generate = function(random)
      local x, y = random(0, 63) * 32, random(0, 31) * 64
      return { fb_origin = canvas(x, y), fb_at = place(0x700 + random(0, 15) * 16, 0x700 + random(0, 7) * 8), fb_sprite = sprite,
        fb_tint = 0x70, fb_turn = random(0, 3) * 64, fb_squeeze = 0 }
    end }.worst
end

for _, plotter in ipairs { "fast", "compact" } do
  local kit, sprites, pairs, types = open("bbc-" .. plotter .. ".lua")
  local function any_tile(random)
    local type = 9 + random(0, types - 1)
    return type == EMPTY and EMPTY or type + random(0, 3) * 64
  end

  test(plotter .. ": objects, on a screen of noise", function()
    local noise = {}
    for i = 1, 0x4000 do noise[i] = math.random(0, 255) end
    kit:poke(SCREEN, noise)
    kit:prove { "fb_plot", against = twin, inputs = OBJECT, outputs = { [SCREEN] = bytes(0x4000) }, scratch = any, cases = CASES,
      generate = function(random)
        local x, y = any_origin(random)
        return { fb_origin = canvas(x, y), fb_at = place(x + random(-300, 2100), y + random(-300, 2100)),
          fb_sprite = random(0, sprites - 1), fb_tint = random(0, 15) * 16 + random(0, pairs - 1), fb_turn = random(0, 3) * 64,
          fb_squeeze = random(0, 2) == 0 and random(0, 255) or 0 }
      end }
  end)

  test(plotter .. ": tiles, on cleared ground", function()
    kit:poke(SCREEN, ("\0"):rep(0x4000))
    local proof = kit:prove { "fb_plot_tile", against = twin, inputs = TILE, outputs = { [SCREEN] = bytes(0x4000) }, scratch = any,
      cases = CASES // 10,
      generate = function(random)
        local x, y = any_origin(random)
        return { fb_origin = canvas(x, y), fb_at = place((x + random(1, 7) * 256) & ~255, (y + random(1, 7) * 256) & ~255),
          fb_cell_tile = any_tile(random), fb_tint = random(0, 15) * 16 + random(0, pairs - 1) }
      end }
    assert(proof.worst <= (plotter == "fast" and 10000 or 20084), "a tile takes " .. proof.worst)
  end)

  test(plotter .. ": size and cycles", function()
    kit:poke(SCREEN, ("\0"):rep(0x4000))
    for _, name in ipairs { "A", "B", "C", "D" } do
      local worst = worst_plot(kit, kit:symbol("LOOK_PLAYER_" .. name), 400)
      print(worst)
    end
    print(kit:symbol "fb_plotter_end" - kit:symbol "fb_plotter", kit:symbol "fb_has_changed_end" - kit:symbol "fb_has_changed")
  end)
end
