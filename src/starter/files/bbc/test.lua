-- "make test" plays the game on an emulated machine.
local game = start "scene.lua"
game:run_to "game_frame" -- each test begins here

-- Where a slot's object is, in tiles. The submarine has slot 0.
local function where(axis, slot)
  local function peek(name) return game:peek(game:symbol(name) + (slot or 0)) end
  return peek("fb_" .. axis) + peek("fb_" .. axis .. "_fraction") / 256
end

-- The slot of something of that kind, once one has come to life.
local function find(kind)
  for _ = 1, 100 do
    game:run_to "game_frame"
    for slot = game:symbol "FB_OBJECTS", game:symbol "FB_SLOTS" - 1 do
      if where("y", slot) >= 1 and game:peek(game:symbol "fb_kind" + slot) == game:symbol(kind) then return slot end
    end
  end
  assert(false, "there is no " .. kind)
end

local function touch(kind)
  local slot = find(kind)
  for _, name in ipairs { "fb_x", "fb_x_fraction", "fb_y", "fb_y_fraction" } do
    game:poke(name, game:peek(game:symbol(name) + slot))
  end
  game:run(3)
end

test("the submarine stops at the surface, and at rock", function()
  game:press("p1.up", 30)
  expect(where "y", game:symbol "SURFACE")
  local x = where "x"
  game:press("p1.left", 50)
  assert(where "x" < x, "it has not gone left")
  assert(where "x" > game:symbol "REEF_LEFT" + 1, "it has gone into the island")
end)

test("the screen follows it", function()
  game:press("p1.right", 60)
  assert(game:peek "fb_origin+2" > game:symbol "REEF_LEFT", "the screen has not scrolled")
end)

test("a pearl scores fifty points, and the last wins", function()
  game:poke("pearls", 1)
  touch "KIND_PEARL"
  expect(game:peek("fb_score", 3), { 0x00, 0x00, 0x50 }, "the score")
  expect(game:peek "fb_sky", game:symbol "YELLOW", "the sky")
end)

test("a sting costs one life", function()
  touch "KIND_JELLYFISH"
  expect(game:peek "lives", game:symbol "LIVES" - 1, "lives")
end)

test("the last sting ends the game, and fire starts another", function()
  game:poke("lives", 1)
  touch "KIND_JELLYFISH"
  game:run(game:symbol "SAFE_FRAMES")
  expect(game:peek "fb_sky", game:symbol "MAGENTA", "the sky")
  game:press "p1.fire"
  game:run_to "steer"
  expect(game:peek "lives", game:symbol "LIVES", "lives")
end)

test("it keeps up with the beam", function()
  game:hold "p1.right"
  game:expect_clean(120)
end)
