-- "make test" plays the game on an emulated machine.
local game = start "scene.lua"
game:run_to "game_frame" -- each test begins here

-- A field of an object's record.
local function field(object, name) return game:symbol("OBJECT_" .. object) + game:symbol(name) end
local function hare(name) return game:peek(field("HARE", name)) end

-- Clears the field, and puts something on it so many pixels ahead of the hare.
local function put_ahead(look, pixels)
  game:run_to "game_frame"
  for i = 1, game:symbol "THINGS" do game:poke(field("THING" .. i, "FB_FLAGS"), 0) end
  game:poke(field("THING1", "FB_LOOK"), game:symbol(look))
  game:poke_word(field("THING1", "FB_X"), hare "FB_X" + pixels)
  game:poke(field("THING1", "FB_FLAGS"), game:symbol "FB_SHOWN")
end

test("the stick moves the hare, as far as the edge", function()
  local x = hare "FB_X"
  game:press("p1.right", 10)
  assert(hare "FB_X" > x, "it has not gone right")
  game:press("p1.left", 40)
  expect(hare "FB_X", game:symbol "LEFT_EDGE")
end)

test("a carrot scores ten points, once", function()
  put_ahead("LOOK_CARROT", 20)
  game:run(10)
  expect(game:peek("fb_score", 3), { 0x00, 0x00, 0x10 }, "the score")
end)

test("a hedgehog costs one life", function()
  put_ahead("LOOK_HEDGEHOG", 60)
  game:run(50)
  expect(game:peek "lives", game:symbol "LIVES" - 1, "lives")
end)

test("a leap clears it", function()
  put_ahead("LOOK_HEDGEHOG", 60)
  game:press "p1.fire"
  game:run(50)
  expect(game:peek "lives", game:symbol "LIVES", "lives")
  expect(hare "FB_Y", game:symbol "GROUND", "where it has landed")
end)

test("the last bump ends the game, and fire starts another", function()
  game:poke("fb_score", { 0x01, 0x23, 0x40 })
  game:poke("lives", 1)
  put_ahead("LOOK_HEDGEHOG", 0)
  game:run(game:symbol "DAZED_FRAMES" + 2)
  expect(game:peek "lives", 0, "lives")
  expect(hare "FB_FLAGS", 0, "the hidden hare's flags")
  game:press "p1.fire"
  expect(hare "FB_FLAGS", game:symbol "FB_SHOWN", "its flags")
  expect(game:peek "lives", game:symbol "LIVES", "lives")
  expect(game:peek("fb_score", 3), { 0, 0, 0 }, "the score")
end)

test("it keeps up with the beam", function()
  game:hold "p1.fire"
  game:expect_clean(120)
end)
