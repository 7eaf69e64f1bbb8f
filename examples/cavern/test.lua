local game = start "scene.lua"
game:run_to "game_frame"

local function where(axis) return game:peek("fb_" .. axis) + game:peek("fb_" .. axis .. "_fraction") / 256 end
local function speed(axis) return ((game:peek("fb_d" .. axis) + 128) % 256 - 128) / 256 end
local function hold_if(control, wanted) (wanted and game.hold or game.release)(game, control) end

-- Flies to the middle of a cell, shooting all the way.
local function fly_to(x, y)
  for _ = 1, 600 do
    local across, down = x + 0.35 - where "x", y + 0.2 - where "y"
    if math.abs(across) < 0.2 and math.abs(down) < 0.25 then return end
    if math.abs(down) > 50 or game:peek "won" > 0 then return end -- it has been teleported, or is held still
    hold_if("p1.left", across < speed "x" * 8 - 0.05)
    hold_if("p1.right", across > speed "x" * 8 + 0.05)
    hold_if("p1.up", down < speed "y" * 10)
    game:hold "p1.fire"
    game:run()
  end
  assert(false, ("stuck at %.1f, %.1f on the way to %d, %d"):format(where "x", where "y", x, y))
end

local function follow(route)
  for i = 1, #route, 2 do fly_to(route[i], route[i + 1]) end
  game:release("p1.left", "p1.right", "p1.up", "p1.fire")
  game:run(80)
end

test("the game can be won", function()
  follow { 95, 64, 106, 64, 98, 64, 98, 71, 84, 71, 83, 72, 84, 71, 110, 71, 110, 73, 110, 71, 100, 71, 100, 77, 100, 79, 89, 79 }
  expect(game:peek "found", 3)
  assert(where "y" > 190, "the teleporter leads to the grotto")
  follow { 47, 195, 58, 195, 60, 195, 62, 197, 61, 199, 59, 200, 59, 204, 59, 199, 50, 199, 47, 200, 45, 201, 48, 199, 50, 197, 47, 195, 44, 196 }
  expect(game:peek "found", 6)
  follow { 87, 64 }
  assert(game:peek "won" > 0)
end)

test("a bat's bite flashes the screen, and costs energy", function()
  follow { 95, 64, 98, 64, 98, 71, 95, 73 }
  game:run_to("fb_flash", 2000)
  game:run(2)
  assert(game:peek "energy" < 16)
  game:expect_twin(20)
end)

test("every cell of the world is the twin's", function()
  local proof = game:prove { "fb_look_up", against = twin, inputs = { fb_cell = bytes(2) }, scratch = any,
    outputs = { fb_cell_tile = byte, fb_cell_entry = byte } }
  expect(proof.cases, 65536)
  game:prove { "fb_look_up", against = twin, inputs = { fb_cell = bytes(2) }, scratch = any,
    outputs = { fb_cell_tile = byte, fb_tint = byte } }
end)

-- The explorer is carried along, whatever is in the way. Gives the frames that so many steps take.
local function frames_for(steps, x, y, across, down)
  local function carry()
    game:run_to "fb_frame"
    x, y = x + across * 32, y + down * 64
    game:poke("fb_x_fraction", x & 255) game:poke("fb_x", x >> 8) game:poke("fb_y_fraction", y & 255) game:poke("fb_y", y >> 8)
  end
  for _ = 1, 10 do carry() end
  local function origin() return game:peek "fb_origin" + game:peek "fb_origin+1" + (game:peek "fb_origin+2" + game:peek "fb_origin+3") * 256 end
  local first, goal = game:frame(), origin() + steps * (across * 32 + down * 64)
  while origin() ~= goal do carry() end
  return game:frame() - first
end

test("it scrolls a step in every frame, each way, through solid rock and through caves", function()
  local still = game:snapshot()
  for _, flight in ipairs { { 130, 100, 1, 0 }, { 200, 140, -1, 0 }, { 20, 100, 0, 1 }, { 160, 240, 0, -1 }, { 70, 60, 1, 0 }, { 99, 40, 0, 1 } } do
    game:restore(still)
    expect(frames_for(400, flight[1] * 256 + 48, flight[2] * 256, flight[3], flight[4]), 400, table.concat(flight, ", "))
  end
end)
