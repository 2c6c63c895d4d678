#include <gtest/gtest.h>

#include "io/numbers.hpp"
#include "support/helpers.hpp"

namespace tilecount::test {
namespace {

std::string read(std::string_view text, const std::string& cells = "") {
  return drawn(parse_picture(text, {"f", cells}).board);
}

TEST(Picture, ReadsTheSameHoweverItWasSaved) {
  for (const char* text : {
           "..X\n...",
           "..x\r\n...\r\n",
           "..#\r...\r",
           "..X\r\r\n...\r\r\n",
           "\xEF\xBB\xBF..X\n...",
           "\n \n..X  \n...\t\n\n",
           "\t..X\n\t...",
           "   . . X\n   . . .",
           ".\u00A0.\u00A0X\n.\u00A0.\u00A0.",
           ".,.,X\n.,.,.",
           "., ., X,\n., ., .,",
           ";.;.;X\n;.;.;.\n;;;",
           ".\t.\tX\n.\t.\t.",
           "Garden\n..X\n...",
           "# Plan no. 2\n\n..X\n...",
           "Bob's \"plot\"\n====\n2 3\n..X\n...",
           "Box\n..X\n...",
           "2x3\n..X\n...",
           "Garden,,\n2,3,\n.,.,X\n.,.,.",
           "```\n..X\n...\n```",
           R"({"..X", "..."})",
           "2 3\n[\n  '..X',\n  '...',\n]",
           "\u201C..X\u201D, \u201C...\u201D",
           "\"..X\"\n\"...\"",
           "\".\",\".\",\"X\"\n\".\",\".\",\".\"\n\"\",\"\",\"\"",
           R"([[".", ".", "X"], [".", ".", "."]])",
       }) {
    EXPECT_EQ(read(text), "..X/...") << text;
  }
  EXPECT_EQ(read(R"({".", "X"})"), "./X");
  EXPECT_EQ(read("..\nX.\n---\n.X\n..\n"), "../X.|.X/..");
}

TEST(Picture, TakesTheCellsThatAreNamed) {
  for (const char* text : {" ##\n###\n#", ".##\n###\n#..", "My board\n  -##\n  ###\n  #--",
                           ". # #\n# # #\n# . .", ",#,#\n#,#,#\n#,,", "3 3\n0##\n###\n#00"}) {
    EXPECT_EQ(read(text, "#"), "X../.../.XX") << text;
  }
  EXPECT_EQ(read("0 1\n1 1", "1"), "X./..");
  EXPECT_EQ(read("█a\n a", "a█"), "../X.");
  EXPECT_EQ(read("#\n\n#", "#"), "./X/.");
  EXPECT_ERROR(bad_input, read("# #\n# #", "#"), "may separate cells");
}

TEST(Picture, MayBeABitmap) {
  for (const char* text : {"P1\n3 2\n110\n111\n", "P1# an editor\n3# wide\n2# high\n1 1 0 111 end",
                           "\xEF\xBB\xBF\r\nP1\r\n3 2\r\n110111", "P4 3 2\n\xC0\xE0",
                           "P4#a\n3#b\n2#c\n\xC0\xE0", "P4 3 2#c\n\n\xDF\xFF"}) {
    EXPECT_EQ(read(text), "..X/...") << text;
    EXPECT_EQ(read(text, "1"), "..X/...") << text;
    EXPECT_EQ(read(text, "0"), "XX./XXX") << text;
  }
  EXPECT_EQ(read("P4 3 1\n "), "XX.");
  EXPECT_EQ(read("P4 3 1\n \n"), "XX.");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "--cells 0", parse_picture("P1 3 1 001").notes.at(0));
  EXPECT_EQ(read("P1\n2 3\n..X\n..."), "..X/...");
  EXPECT_ERROR(bad_input, read("P1 2 1 111"), "more pixels");
  EXPECT_ERROR(bad_input, read("P1 2 1 11\nP1 2 1 11"), "several images");
  EXPECT_ERROR(bad_input, read("P2 2 1 9 0 9"), "grey");
}

TEST(Picture, NamesThePlaceAndTheCureOfAFault) {
  for (const auto& [text, words] : std::vector<std::pair<std::string, std::string>>{
           {"....\n...\n", "f: line 2, column 4: this row has 3 cells but the first has 4"},
           {"....\n..o.\n", "line 2, column 3: unknown character 'o'"},
           {"..o.\n....\n", "line 1, column 3: unknown character"},
           {"oooo\n....\n", "line 1, column 1: unknown character"},
           {"o.oo\n....\n", "line 1, column 1: unknown character"},
           {"garden: ..\n..", "line 1, column 1"},
           {"0101\n1111\n", "--cells"},
           {"..\n\u2026", "U+2026"},
           {"3 4\n....\n....\n", "line 1, column 1: the size line disagrees"},
           {"4 2\n....\n....\n", "rows first"},
           {" ##\n####\n", "--cells '#'"},
           {"##\n##\n", "--cells '#'"},
           {" XX\nXXXX\n", "add --cells 'X'"},
           {" xx\nxx\n", "add --cells 'x'"},
           {"\x89PNG\r\n", "f is a PNG image"},
           {"\x1F\x8B\x08", "f is compressed by gzip"},
           {"{\n \"rows\": [\"..\"]}", "f is a JSON object"},
           {"<?xml version='1.0'?>", "--format xml"},
           {" ..\n..\n", "do not line up"},
           {". .   .\n.   . .\n", "do not line up"},
           {".,,.\n.,.,\n", "do not line up"},
           {"..,.\n.,.,.\n", "share one field"},
           {"..\n\n..\n", "line 2, column 1: an empty row"},
           {"..\n..\n---\n..\n", "line 4, column 1: this layer has 1 row"},
           {"{\"..\", \"..\"", "never closed"},
           {"{\"..\", ..}", "outside quotes"},
           {std::string(100'000, '['), "nest too deep"},
           {"", "no picture"},
           {"{}", "no picture"},
           {"..\n.\xE9", "line 2, column 2: this is not UTF-8"},
           {std::string(".\0.\0", 4), "not UTF-8"},
           {"..\n.\xED\xA0\x80", "line 2, column 2: this is not UTF-8"},
           {"..\n.\xC0\xAE", "line 2, column 2: this is not UTF-8"},
           {"..\n.\xF4\x90\x80\x80", "line 2, column 2: this is not UTF-8"},
       }) {
    EXPECT_ERROR(bad_input, read(text), words);
  }
}

TEST(Picture, NotesWhatMayHaveBeenMisread) {
  EXPECT_EQ(parse_picture("Garden path\n..#\n...").notes.size(), 0U);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "has 1 cell;", parse_picture("##\n#.").notes.at(0));
  for (const char* text : {"XX\nXX", ".XX.\nXXXX\n.XX.", "X#\n#X"}) {
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "add --cells 'X'", parse_picture(text).notes.at(0));
  }
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "title", parse_picture("Yard\n....").notes.at(0));
}

TEST(Picture, SurvivesRandomText) {
  Random random(1);
  const std::vector<std::string> bits{".",  ".", "X", "#",   " ", "\n", "\n", ",",  "\t",
                                      "\"", "[", "]", "---", "2", "ab", "é",  "\r", "```"};
  int boards = 0;
  for (int round = 0; round < rounds(20'000); ++round) {
    std::string text;
    for (auto length = random.between(0, 9); length > 0; --length) text += random.pick(bits);
    try {
      const Board board = parse_picture(text, {"f", random.chance(0.5) ? "." : ""}).board;
      ASSERT_LE(board.area(), std::ranges::count(text, '.')) << text;
      ++boards;
    } catch (const Error& error) {
      ASSERT_TRUE(std::string(error.what()).starts_with("f: line ")) << text;
    }
  }
  EXPECT_GT(boards, 0);
}

TEST(Numbers, ComeInTheUsualForms) {
  for (const char* text :
       {"1000000007", "1e9+7", "10^9+7", "10**9 + 7", "1E+9+7", " 1000000007 "}) {
    EXPECT_EQ(parse_number(text), 1'000'000'007U) << text;
  }
  EXPECT_EQ(parse_number("2^63"), 1ULL << 63);
  EXPECT_EQ(parse_number("2^61-1"), (1ULL << 61) - 1);
  EXPECT_EQ(parse_number("010"), 10U);
  for (const char* text : {"2^63+1", "18446744073709551617", "1e99999999999999999999"}) {
    EXPECT_ERROR(bad_input, parse_number(text), "too large");
  }
  for (const char* text : {"", "-5", "1.5", "5-3", "1e", "1,000", "1e1-11"}) {
    EXPECT_ERROR(bad_input, parse_number(text), "not a whole number");
  }
  EXPECT_EQ(parse_bytes("1.5G"), 3U << 29);
  EXPECT_EQ(parse_seconds("2m"), 120);
  EXPECT_ERROR(bad_input, parse_seconds("nan"), "not a time");
}

TEST(Numbers, MakeSizesAndLists) {
  for (const char* text : {"3x100", "3X1e2", "3*10**2", "3 × 10^2", "3x100x1"}) {
    EXPECT_EQ(parse_board(text).extent(), (Extent{3, 100, 1})) << text;
  }
  EXPECT_ERROR(bad_input, parse_board("8x"), "not a size");
  EXPECT_EQ(parse_number_list(Text("[0, 3]\r\n1;2,,\n", "f")),
            (std::vector<std::uint64_t>{0, 3, 1, 2}));
  EXPECT_ERROR(bad_input, parse_number_list(Text("1 x", "f")), "line 1, column 3");
  EXPECT_ERROR(bad_input, parse_number_list(Text("1,,2", "f")), "missing");
}

TEST(Text, StaysTextOnATerminal) {
  EXPECT_EQ(printable("a\x1b[2Jé\xff\u009b"), "a\\u001b[2Jé\\xff\\u009b");
  EXPECT_EQ(printable("é\xED\xA0\xBD\xED\xB8\x80!"), "é\\xed\\xa0\\xbd\\xed\\xb8\\x80!");
}

}  // namespace
}  // namespace tilecount::test
