#include <gtest/gtest.h>

#include <fstream>

#include "lattice/shape.hpp"
#include "support/helpers.hpp"
#include "support/ranks.hpp"

namespace tilecount::test {
namespace {

TileList list_in(const std::string& text, const std::string& board = "8x8",
                 const std::string& limits = "") {
  const TemporaryFolder folder;
  std::ofstream(folder.path() / "f") << text;
  return parse_tile_list('@' + (folder.path() / "f").string() + limits, parse_board(board));
}

std::string shapes_in(const std::string& text) {
  std::string shapes;
  for (const Tile& tile : list_in(text).tiles) {
    shapes += drawn(Board::from_cells(to_shape(tile.cells))) + ' ';
  }
  return shapes;
}

TEST(TileFiles, EveryFormGivesTheSameTiles) {
  for (const std::string text : {
           "###\n.#.\n\n#.\n#.\n##\n",
           "# two pieces\nT:\n\tTTT\n\t T\n\n# the next\nL\nL\nLL",
           "1 1 1\n0 1 0\n\n1 0\n1 0\n1 1\n",
           " # # #\n . # .\n\n#\n#\n# #",
           "1,1,1\n0,1,0\n,,\n1,0,\n1,0,\n1,1,",
           "tee:;;\nx;x;x\n;x;\n;;\nx;;\nx;;\nx;x;",
           "1\t1\t1\n\t1\n\n1\n1\n1\t1",
           "\"###\"\n\".#.\"\n\n\"1\",\"0\"\n\"1\",\"0\"\n\"1\",\"1\"",
           "(0,0) (0,1) (0,2) (1,1)\n(0,0) (1,0) (2,0) (2,1)\n",
           "# cells\ntee: (-1,-1),(-1,0),(-1,1),(0,0) # mid\n\nell: 0-9\n(5 5) (6 5) (7 5) (7 6)",
           "// wrapped\n(0,0), (0,1),\n  (0,2), (1,1)\n(0.0,0.0), (1.0,0), (2,0), (2,1),",
           "0,0 0,1 0,2 1,1\n1,1; 2,1; 3,1; 3,2",
           "[[[0,0],[0,1],[0,2],[1,1]], [[0,0],[1,0],[2,0],[2,1]]]",
           "{\"T\": [\n[\n0,\n0\n],[0,1],[0,2],[1,1]],\n \"L\": [[0,0,0],[1,0,0],[2,0,0],[2,1,0]]}",
           "pieces = [\n {(0, 0), (0, 1), (0, 2), (1, 1)},\n {(0, 0), (1, 0), (2, 0), (2, 1)},\n]",
           "T4\nL4\n",
           "# my set\nThe pieces:\nt4: 2 # twice\n\nL4:0-1,\n",
           "[\n\"T4\", \"L4\"\n]",
       }) {
    EXPECT_EQ(shapes_in(text), ".../X.X .X/.X/.. ") << text;
    for (const std::string& note : list_in(text).notes) {
      EXPECT_PRED_FORMAT2(testing::IsSubstring, "the empty row above", note);
    }
    std::string from_windows = "\xEF\xBB\xBF";
    for (const char mark : text) from_windows += mark == '\n' ? " \r\n" : std::string(1, mark);
    EXPECT_EQ(shapes_in(from_windows), shapes_in(text)) << text;
  }
  EXPECT_EQ(shapes_in("1 1\n1 1"), "../.. ");
  EXPECT_EQ(shapes_in("#.#"), ".X. ");
  EXPECT_EQ(shapes_in("domino:\nAB"), ".. ");
}

TEST(TileFiles, KeepNamesAndLimits) {
  for (const char* text : {"L3: 2\n##\n#.\n\n##", "L3: 2\n(0,0) (0,1) (1,0)\n(0,0) (0,1)",
                           "L3: 2 (0,0) (0,1) (1,0)\n(0,0) (0,1)", "L3:2\ndomino"}) {
    const std::vector<Tile> tiles = list_in(text, "8x8", ":1").tiles;
    ASSERT_EQ(tiles.size(), 2U) << text;
    EXPECT_EQ(tiles[0].name, "L3");
    EXPECT_EQ(tiles[0].copies, (Copies{2, 2}));
    EXPECT_EQ(tiles[1].copies, (Copies{1, 1}));
  }
  EXPECT_EQ(list_in(R"({"bent": [[0,0],[0,1],[1,1]]})").tiles.at(0).name, "bent");
  EXPECT_EQ(list_in(R"({"bent:2": [[0,0],[0,1],[1,1]]})").tiles.at(0).copies, (Copies{2, 2}));
  EXPECT_EQ(list_in(R"({"all": [[[0,0],[0,1]], [[0,0]]]})").tiles.at(0).name, "tile1");
  EXPECT_EQ(count({parse_board("3x20"), list_in("pentominoes", "3x20", ":1").tiles}).value, 8);
}

TEST(TileFiles, NoteWhatMayHaveBeenMisread) {
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "layers of one", list_in("##\n---\n##").notes.at(0));
  EXPECT_EQ(list_in("##\n---\n##", "2x2x2").notes.size(), 0U);
  for (const auto& [text, words] :
       {std::pair{"##\n\n=====\n\n#.#", "line 3: this is read as a tile"},
        {"2\n\n##", "line 1: this is read as a tile"},
        {"L3:2\n\n##", "not that tile"},
        {"1,1\n,\n1,0", "ends a tile"}}) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, words, list_in(text).notes.at(0));
  }
  for (const char* text : {"BW", "BW\nWB\n\nWBW", "RR\n\nBB"}) {
    ASSERT_EQ(list_in(text).notes.size(), 1U) << text;
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "no colours", list_in(text).notes[0]);
  }
}

TEST(TileFiles, AreRefusedWhereTheyCanBeReadInTwoWays) {
  for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
           {"T4\nL9\nO4", "line 2, column 1: unknown tile 'L9'"},
           {"T4 3", "unknown tile '3'"},
           {"tetrominoes\n\n###\n.#.", "a name among pictures"},
           {"# # #", "spacing or gaps"},
           {"0 0\n0 1\n1 1", "rows or coordinates"},
           {"1,1\n1,2\n1,3", "rows or coordinates"},
           {"0 0 0 1 1 0\n0 0 0 1", "rows or coordinates"},
           {"00 01 10", "rows or coordinates"},
           {"#\n# Pieces\n#\n\n##", "part of the comment"},
           {"11,1", "share one field"},
           {"(0,0)\n(0,1)\n(1,1)", "one cell each"},
           {"(0,0) (0,1) (0,0)", "a cell twice"},
           {"(0,0) (0,1.5)", "'.' has no place"},
           {"(0,0) (0,99999999999)", "nine digits"},
           {"[[1,1,1],[0,1,0]]", "rows of 0 and 1"},
           {"[[1,1],[1,0]]", "rows of 0 and 1"},
           {"[[1,1,1,1]]", "rows of 0 and 1"},
           {"[[[0,0],[0,1]]", "never closed"},
           {std::string(100'000, '[') + "0,0", "nest too deep"},
           {R"([{"name": "L", "cells": [[0,0],[0,1]]}])", "name tiles like"},
           {R"(["##", "#."])", "JSON"},
           {"P1 2 1 1 1", "bitmap"},
       }) {
    EXPECT_ERROR(bad_input, list_in(text), words);
  }
}

TEST(TileFiles, SurviveRandomText) {
  Random random(2);
  const std::vector<std::string> bits{"#",  ".",  "0",  "1",  "1",   " ",     ",",
                                      "\n", "\n", "\t", "(",  ")",   "[",     "]",
                                      ":",  "-",  "\"", "T4", "---", "(0,0)", "é"};
  int lists = 0;
  for (int round = 0; round < rounds(3000); ++round) {
    std::string text;
    for (auto length = random.between(0, 9); length > 0; --length) text += random.pick(bits);
    try {
      const std::vector<Tile> tiles = list_in(text).tiles;
      ASSERT_FALSE(tiles.empty()) << text;
      ++lists;
    } catch (const Error& error) {
      ASSERT_NE(error.kind(), Error::Kind::fault) << text;
    }
  }
  EXPECT_GT(lists, 0);
}

}  // namespace
}  // namespace tilecount::test
