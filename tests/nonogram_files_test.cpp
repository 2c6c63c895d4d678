#include <gtest/gtest.h>

#include "support/helpers.hpp"

namespace tilecount::test {
namespace {

// Oblong, and with an empty row and an empty last column, so that no slip goes unseen.
std::string oblong_puzzle() {
  return to_non(std::get<RunClues>(clues_of({"#.##.", ".....", "###.."}, ClueType::runs)));
}

std::string puzzle_in(const std::string& text, const char* format) {
  return to_non(std::get<RunClues>(parse_nonogram(text, format).clues));
}

TEST(NonogramFiles, EveryFormatAndDialectGivesTheSamePuzzle) {
  for (const auto& [format, text] : std::vector<std::pair<const char*, std::string>>{
           {"non", oblong_puzzle()},
           {"non",
            "by 'A'\nrows 3\n1 2\n\n3\ncolumns 5\n1,1\n1\n1,1\n1\n\ngoal\n10110\n00000\n11100\n"},
           {"non", "# note\nWidth 5\nHeight 3\ncolumns\n\n1, 1\n\n1\n1,1\n1\n0\nrows\n1,2\n0\n3"},
           {"non", "width 5\nheight 3\ngoal \"101100000011100\"\n"},
           {"non",
            "width 5 # wide\nheight 3#high\nrows # three\n1,2 # "
            "first\n0#none\n3\ncolumns#five\n1,1\n1\n"
            "  # a line to itself\n1,1\n1\n0\n"},
           {"non", "width 5\nheight 3\ncolor a #000000\ngoal \"a0aa000000aaa00\" # drawn\n"},
           {"non", "width 5\nheight 3\ngoal\nk0kk0 # top\n00000\nkkk00\ntitle k\n"},
           {"nin", "# a note\n5 3 # size\n1 2 # top\n0\n3\n1 1\n1\n1 1\n1\n0\n"},
           {"nin", "5 3\n1 2\n0\n3\n1 1\n1\n1 1\n1\n0\n"},
           {"mk", "3 5\n# rows\n1 2\n0\n3\n#\n# columns\n1 1\n1\n1 1\n1\n0\n"},
           {"cwd", "3\n5\n# rows\n1 2\n0\n3\n\n# columns\n1 1\n1\n1 1\n1\n0\n"},
           {"mk", "3 5\n1 2\n\n3\n#\n1 1\n1\n1 1\n1\n\n"},
           {"cwd", "3\n5\n1 2\n0\n3\n\n1 1\n1\n1 1\n1\n0\n"},
           {"cwd", "3\n5\n1 2\n\n3\n\n1 1\n1\n1 1\n1\n\n"},
           {"g",
            "notes\n#d\n 0:. #fff\n k:K #000\n: rows\n1k 2k\n\n3k\n:\n1k,1k\n1k\n1k 1k\n1k\n\n: "
            "end\n"},
           {"pattern", "5x3:1.1/1/1.1/1//1.2//3\n"},
           {"xml",
            "<!DOCTYPE pbn SYSTEM \"absent.dtd\"><PuzzleSet><puzzle><solution><image>\n|X.XX.|\n"
            "|.....|\n|XXX..|</image></solution></puzzle></PuzzleSet>"},
           {"xml",
            "<puzzle><solution><image>| X . X X . |<!-- next -->\n| . . . . . |<![CDATA[|XXX..|]]>"
            "</image></solution></puzzle>"},
           {"xml",
            "<puzzle><color name='white' char=' '/><color name='black' char='█'/><solution><image>"
            "|█<!--a--> <!--b-->██ ||     ||███  |</image></solution></puzzle>"},
           {"xml",
            "<puzzle><clues "
            "type='columns'><line><count>1</count><count>1</count></line><line><count>1"
            "</count></line><line><count>1</count><count>1</count></line><line><count>1</count></"
            "line>"
            "<line/></clues><clues type='rows'><line><count "
            "color='black'>1</count><count>2</count></line>"
            "<line/><line><count>3</count></line></clues></puzzle>"}}) {
    EXPECT_EQ(puzzle_in(text, format), oblong_puzzle()) << text;
    std::string from_windows = "\xEF\xBB\xBF";
    for (const char mark : text) from_windows += mark == '\n' ? " \r\n" : std::string(1, mark);
    EXPECT_EQ(puzzle_in(from_windows, format), oblong_puzzle()) << text;
  }
  EXPECT_EQ(parse_nonogram("title \"No. #5\" # old\nrows\n1\ncolumns\n1", "non").title, "No. #5");
  EXPECT_EQ(parse_nonogram("2:1/1/1/1,Bab", "pattern").given, (Filling{"?#", ".?"}));
  EXPECT_EQ(parse_nonogram(to_non({{{1}}, {{1}}}, "\"A\" & B"), "non").title, "\"A\" & B");
}

TEST(NonogramFiles, AreRefusedByName) {
  EXPECT_ERROR(bad_input, puzzle_in("rows\n1a,1b\ncolumns\n1a\n1b\n", "non"), "colour puzzle");
  EXPECT_ERROR(bad_input, puzzle_in("width 2\nheight 1\ngoal ab", "non"), "colour puzzle");
  EXPECT_ERROR(bad_input, puzzle_in(":\n1# 1\n:\n1#\n1\n:\n", "g"), "colour puzzle");
  EXPECT_ERROR(bad_input, puzzle_in(":\n1 1r\n:\n1\n1r\n:\n", "g"), "colour puzzle");
  EXPECT_ERROR(bad_input, puzzle_in(": columns\n1\n: rows\n1\n:\n", "g"), "must come before");
  EXPECT_ERROR(bad_input, puzzle_in("width 2\nheight 1\ngoal \"#.\"", "non"), "0 for an empty");
  EXPECT_ERROR(bad_input, puzzle_in("#t\n:\n1\n:\n1\n:\n", "g"), "triangle puzzle");
  EXPECT_ERROR(bad_input, puzzle_in("#d\n a:A white/black\n:\n1a\n:\n1a\n:\n", "g"),
               "triangle puzzle");
  EXPECT_ERROR(bad_input, puzzle_in("<puzzle type='triddler'/>", "xml"), "triangle puzzle");
  EXPECT_ERROR(bad_input, puzzle_in("<puzzle>\n<clues>", "xml"), "line 2");
  EXPECT_ERROR(bad_input, puzzle_in("width 2\nheight 2\nrows\n1\ncolumns\n1\n1\n", "non"),
               "says 2 rows");
  EXPECT_ERROR(bad_input, puzzle_in("1\n2\n1\n1\n\n2\n", "cwd"), "height is the first");
  EXPECT_ERROR(bad_input, puzzle_in("5x5#12", "pattern"), "random seed");
  const auto with_goal = [](const std::string& clues, const std::string& image) {
    return puzzle_in(
        "<puzzle>" + clues + "<solution><image>" + image + "</image></solution></puzzle>", "xml");
  };
  for (const char* image : {"|X.|X.|X.|", "|X?|", "||"})
    EXPECT_ERROR(bad_input, with_goal("", image), "two bars");
  EXPECT_ERROR(bad_input,
               with_goal("<clues type='rows'><line><count>2</count></line></clues>", "|X.|"),
               "goes against");
  EXPECT_ERROR(bad_input, with_goal("<clues type='rows'><line><n>1</n></line></clues>", "|X.|"),
               "<count>");
  EXPECT_ERROR(bad_input, with_goal("", "|X ||  X|"), "may be empty cells");
  EXPECT_ERROR(bad_input, with_goal("", "|10|"), "the goal has '0'");
  EXPECT_ERROR(bad_input, puzzle_in("\x1F\x8B", "xml"), "gzip");
  EXPECT_EQ(with_goal("<clues type='rows'><line> <count>1<!-- ten -->0</count> </line></clues>",
                      "|XXXXXXXXXX|"),
            with_goal("", "|XXXXXXXXXX|"));
  EXPECT_ERROR(limit, puzzle_in("5000 5000\n", "nin"), "past the limit");
}

TEST(FilledPictures, ComeAsTextOrBitmaps) {
  const Filling picture{"#.#", ".##"};
  for (const std::string text : {"#.#\n.##\n", "# . #\r\n. # #\r\n", "X.X\n.XX",
                                 "P1\n# note\n3 2\n101\n0 1 1\n", "P4 3 2\n\xA0\x60"}) {
    EXPECT_EQ(parse_filled_picture(text), picture) << text;
  }
  EXPECT_EQ(parse_filled_picture("###\n##\n"), (Filling{"###", "##."}));
  EXPECT_EQ(parse_given("#?\n?.\n"), (Filling{"#?", "?."}));
  EXPECT_ERROR(bad_input, parse_filled_picture("P4 3 2\n\xA0"), "ends before");
  EXPECT_EQ(parse_filled_picture("A cat.\n #\n###\n"), (Filling{".#.", "###"}));
  EXPECT_ERROR(bad_input, parse_filled_picture("#X\nX#\n"), "opposite");
  EXPECT_ERROR(bad_input, parse_filled_picture("P4\r\n8 1\r\n\xFF"), "more pixels");
  EXPECT_ERROR(bad_input, parse_given("x?\n??\n"), "'.' for empty");
  EXPECT_ERROR(limit, parse_filled_picture("P1 99999 99999\n"), "past the limit");
}

}  // namespace
}  // namespace tilecount::test
