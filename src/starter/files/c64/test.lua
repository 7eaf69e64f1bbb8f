-- "make test" plays the game on an emulated machine.
local game = start "scene.lua"
game:run_to "game_frame" -- each test begins here

-- An object's row in one of the kit's tables.
local function row(name, object) return game:symbol(name) + game:symbol("OBJECT_" .. object) end
local function balloon(name) return game:peek(row(name, "BALLOON")) end

local function put_on_balloon(object)
  game:run_to "game_frame"
  for _, name in ipairs { "fb_x", "fb_x_high", "fb_y" } do game:poke(row(name, object), balloon(name)) end
  game:run(2)
end

test("the balloon sinks, and the burner lifts it as far as the ceiling", function()
  local y = balloon "fb_y"
  game:run(15)
  assert(balloon "fb_y" > y, "it has not sunk")
  game:press("p1.fire", 90)
  expect(balloon "fb_y", game:symbol "CEILING")
end)

test("the stick steers it", function()
  local x = balloon "fb_x"
  game:press("p1.right", 10)
  assert(balloon "fb_x" > x, "it has not gone right")
  game:press("p1.left", 20)
  assert(balloon "fb_x" < x, "it has not gone left")
end)

test("a star scores ten points, once", function()
  put_on_balloon "STAR1"
  expect(game:peek("fb_score", 3), { 0x00, 0x00, 0x10 }, "the score")
end)

test("a plane costs a life, but not straight after another", function()
  put_on_balloon "PLANE1"
  put_on_balloon "PLANE2"
  expect(game:peek "lives", game:symbol "LIVES" - 1, "lives")
end)

test("the last crash ends the game, and fire starts another", function()
  put_on_balloon "STAR1"
  game:poke("lives", 1)
  put_on_balloon "PLANE1"
  game:run(game:symbol "SAFE_FRAMES")
  expect(game:peek "lives", 0, "lives")
  expect(balloon "fb_y", 0, "the hidden balloon's y")
  game:press "p1.fire"
  assert(balloon "fb_y" > 0, "the balloon is still hidden")
  expect(game:peek "lives", game:symbol "LIVES", "lives")
  expect(game:peek("fb_score", 3), { 0, 0, 0 }, "the score")
end)

test("it keeps up with the beam", function()
  game:hold "p1.right"
  game:expect_clean(120)
end)
