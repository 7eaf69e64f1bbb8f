-- Both of the BBC Micro's plotters against the twin, byte for byte, and what they cost; then the entry points.
local SCREEN, EMPTY = 0x4000, 0x19
local WHOLE_SCREEN = { [SCREEN] = bytes(0x4000) }

local function place(x, y) return { x & 255, y & 255, x >> 8 & 255, y >> 8 & 255 } end
local function canvas(x, y)
  local start = SCREEN + (x // 4 + y * 8) % 0x4000
  return table.move({ 0xF0, 0xF8, 7, 7, start & 255, start >> 8 }, 1, 6, 5, place(x, y))
end
local function any_origin(random) return random(0, 2047) * 32, random(0, 1023) * 64 end

local OBJECT = { fb_origin = bytes(10), fb_at = bytes(4), fb_sprite = 0, fb_tint = byte, fb_turn = byte, fb_squeeze = byte,
  fb_canvas = 0, fb_widths = byte, fb_heights = byte, fb_sheet_xs = byte, fb_sheet_ys = byte }
local TILE = { fb_origin = bytes(10), fb_at = bytes(4), fb_cell_tile = byte, fb_tint = byte }

-- Cycles for a tile and for 5 x 22 pixels, with the call; and bytes. The compact one's are those of Exile's own.
local LIMITS = { fast = { 10000, 4130, 1600 }, compact = { 20084, 7761, 1109 - 70 } }

for _, plotter in ipairs { "fast", "compact" } do
  local kit = start("bbc-" .. plotter .. ".lua")
  kit:run_to "fb_main_loop"
  local function span(from, to) return kit:symbol(to) - kit:symbol(from) end
  local pairs, types = span("fb_pairs", "fb_tile_sprites"), span("fb_tile_sprites", "fb_tile_offsets")
  local rows = span("fb_sheet", "fb_sheet_end") // 32
  local function any_palette(random) return random(0, 15) * 16 + random(0, pairs - 1) end

  -- Any part of the sheet of that size, stored either way round.
  local function any_sprite(random, width, height, case)
    local x, y = random(0, 128 - width), random(0, rows - height)
    case.fb_widths, case.fb_heights = (width - 1) * 16 + random(0, 1), (height - 1) * 8 + random(0, 1)
    case.fb_sheet_xs, case.fb_sheet_ys = (x * 16 + x // 16) & 255, (y * 8 + y // 32) & 255
    case.fb_tint, case.fb_turn = any_palette(random), random(0, 3) * 64
    return case
  end

  test(plotter .. ": objects of every size, flip, palette, clip, wrap and shrink, on noise", function()
    local noise = {}
    for i = 1, 0x4000 do noise[i] = math.random(0, 255) end
    kit:poke(SCREEN, noise)
    kit:prove { "fb_plot", against = twin, inputs = OBJECT, outputs = WHOLE_SCREEN, scratch = any, cases = 50000,
      generate = function(random)
        local x, y = any_origin(random)
        return any_sprite(random, random(1, 16), random(1, 32), { fb_origin = canvas(x, y),
          fb_at = place(x + random(0, 2400) - 300, y + random(0, 2400) - 300), fb_squeeze = random(0, 2) == 0 and random(0, 255) or 0 })
      end }
  end)

  test(plotter .. ": tiles, on cleared ground", function()
    kit:poke(SCREEN, ("\0"):rep(0x4000))
    local proof = kit:prove { "fb_plot_tile", against = twin, inputs = TILE, outputs = WHOLE_SCREEN, scratch = any, cases = 3000,
      generate = function(random)
        local x, y = any_origin(random)
        local type = 9 + random(0, types - 1)
        return { fb_origin = canvas(x, y), fb_at = place((x + random(1, 7) * 256) & ~255, (y + random(1, 7) * 256) & ~255),
          fb_cell_tile = type == EMPTY and EMPTY or type + random(0, 3) * 64, fb_tint = any_palette(random) }
      end }
    assert(proof.worst + 6 <= LIMITS[plotter][1], "a tile takes " .. proof.worst + 6)
  end)

  test(plotter .. ": its size, and 5 x 22 pixels at any alignment and flip", function()
    kit:poke(SCREEN, ("\0"):rep(0x4000))
    local proof = kit:prove { "fb_plot", inputs = OBJECT, outputs = { decimal = flag }, scratch = any, cases = 20000,
      against = function() return false end,
      generate = function(random)
        local x, y = any_origin(random)
        return any_sprite(random, 5, 22, { fb_origin = canvas(x, y), fb_squeeze = 0,
          fb_at = place(x + random(0, 123) * 16, y + random(0, 234) * 8) })
      end }
    assert(proof.worst + 6 <= LIMITS[plotter][2], "it takes " .. proof.worst + 6)
    assert(span("fb_plotter", "fb_plotter_end") <= LIMITS[plotter][3])
  end)

  test(plotter .. ": a flight of 5,000 frames, in pictures, screen memory and slots", function()
    kit:replay "bbc-flight.input"
    kit:expect_twin(5000)
  end)
end

local kit = start "bbc-fast.lua"
kit:run_to "game_frame"
local function word(low, high) return low + high * 256 end
local function signed(number) return (number + 0x8000) % 0x10000 - 0x8000 end
local PLACES = { fb_x = bytes(2), fb_y = bytes(2), fb_x_fraction = bytes(2), fb_y_fraction = bytes(2) }
local function with_places(inputs)
  for name, kind in pairs(PLACES) do inputs[name] = kind end
  return inputs
end

test("overlap agrees with the boxes, and keeps X and Y", function()
  local WIDTHS, HEIGHTS = { 5, 8 }, { 22, 6 }
  kit:prove { "fb_overlap", inputs = with_places { x = range(0, 1), y = range(0, 1) }, scratch = any, cases = 20000,
    generate = function(random)
      local x, y = random(0, 0xFFFF), random(0, 0xFFFF)
      local a, b = place(x, y), place(x + random(0, 600) - 300, y + random(0, 600) - 300)
      return { fb_x_fraction = { a[1], b[1] }, fb_y_fraction = { a[2], b[2] }, fb_x = { a[3], b[3] }, fb_y = { a[4], b[4] } }
    end,
    outputs = { carry = flag, x = byte, y = byte },
    against = function(case)
      local i, j = case.x + 1, case.y + 1
      local function meet(fractions, tiles, unit, sizes)
        local gap = signed(word(fractions[i], tiles[i]) // unit * unit - word(fractions[j], tiles[j]) // unit * unit) // unit
        return gap < sizes[j] and -gap < sizes[i]
      end
      return { x = case.x, y = case.y, carry = case.fb_y[i] ~= 0 and case.fb_y[j] ~= 0 and
        meet(case.fb_x_fraction, case.fb_x, 16, WIDTHS) and meet(case.fb_y_fraction, case.fb_y, 8, HEIGHTS) }
    end }
end)

test("move goes by pixels and lines, either way", function()
  kit:prove { "fb_move", inputs = with_places { x = range(0, 1), a = range(-128, 127), y = range(-128, 127) }, scratch = any,
    outputs = { fb_point = bytes(4), x = byte, y = byte }, cases = 5000,
    against = function(case)
      local i = case.x + 1
      return { x = case.x, y = case.y, fb_point = place(word(case.fb_x_fraction[i], case.fb_x[i]) + case.a * 16,
        word(case.fb_y_fraction[i], case.fb_y[i]) + case.y * 8) }
    end }
end)

test("a place is solid, and has its tile, as the twin says", function()
  kit:prove { "fb_solid_at", against = twin, inputs = { fb_point = bytes(4), x = byte, y = byte }, scratch = any, cases = 5000,
    outputs = { a = byte, carry = flag, x = byte, y = byte },
    generate = function(random) return { fb_point = place(random(76 * 256, 112 * 256), random(60 * 256, 82 * 256)) } end }
end)

test("a spawn leaves as many slots free as it is asked to", function()
  kit:poke("fb_y+2", ("\0"):rep(14))
  kit:poke("fb_point", place(0x5800, 0x4800))
  for _ = 1, 10 do expect(kit:call { "fb_spawn", a = "KIND_BAT", y = 5 }.carry, true) end
  expect(kit:call { "fb_spawn", a = "KIND_BAT", y = 5 }.carry, false)
  for _ = 1, 4 do expect(kit:peek(kit:symbol "fb_look" + kit:call { "fb_spawn", a = "KIND_KEY", y = 1 }.x), kit:symbol "LOOK_KEY") end
  expect(kit:call { "fb_spawn", a = "KIND_KEY", y = 1 }.carry, false)
end)

test("the keys, the cursor keys and both sticks are read, and a key puts a missing stick aside", function()
  local function stick(player, ...)
    kit:hold(...)
    kit:run(4)
    local bits = kit:call { "fb_read_stick", x = player }.a
    kit:release(...)
    return bits
  end
  for bit, names in ipairs { { "up", "colon" }, { "down", "slash" }, { "left", "z" }, { "right", "x" } } do
    expect(stick(0, "p1." .. names[1]), 1 << bit - 1)
    expect(stick(1, "p2." .. names[1], "p2.fire"), (1 << bit - 1) + 16)
  end
  expect(stick(0, "key.colon", "key.z", "key.return"), 1 + 4 + 16)
  expect(stick(0, "key.down", "key.right", "key.space"), 2 + 8 + 16)
  expect(stick(0, "p1.left"), 0)
  expect(stick(0, "p1.left", "p1.fire"), 4 + 16)
end)

test("the waterline is steady at every line, also beside the panel's interrupts", function()
  kit:poke("fb_follow", 255)
  for _, line in ipairs { -9, -1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 100, 253, 254, 255, 256, 300 } do
    kit:poke_word("fb_water", word(kit:peek "fb_origin+1", kit:peek "fb_origin+3") + line * 8)
    kit:expect_twin(6)
  end
end)
