// The layouts of ground truth.

#include "harness/studies/retrieval_set.h"

#include "harness/cli/errors.h"
#include "harness/cli/files.h"
#include "harness/probes/command.h"

namespace slotbench::studies {
namespace {

using Numbers = std::vector<size_t>;

void Put(const std::string& name,
         const std::string& content = "P2 4 3 255 0 1 2 3 4 5 6 7 8 9 10 11") {
  const std::filesystem::path file = testing::Temporary() / name;
  create_directories(file.parent_path());
  cli::WriteFile(file, content);
}

RetrievalSet Open(const std::string& data, const std::string& queries = "") {
  Options options;
  options.data = testing::Temporary() / data;
  if (!queries.empty()) options.queries = testing::Temporary() / queries;
  return OpenRetrievalSet(options);
}

TEST_CASE("a sub-folder holds one object") {
  for (const char* name :
       {"a/1.png", "a/2.JPG", "a/._2.JPG", "a/notes.txt", "b/1.png", "loose.png"}) {
    Put(std::string("folders/") + name);
  }
  const RetrievalSet set = Open("folders");
  CHECK(set.database.size() == 4);
  REQUIRE(set.queries.size() == 2);
  CHECK(set.answers[0].relevant == Numbers{1});
  CHECK(set.answers[0].ignored == Numbers{0});

  Put("asked/b/9.png");
  const RetrievalSet apart = Open("folders/", "asked");
  REQUIRE(apart.queries.size() == 1);
  CHECK(apart.answers[0].relevant == Numbers{2});
  CHECK(apart.answers[0].ignored.empty());
}

TEST_CASE("UKBench's and ZuBuD's names tell the object, in any folder") {
  for (const char* name : {"object0001.view01.png", "object0001obj2.JPG", "object0002.view01.png",
                           "ukbench00003.jpg", "ukbench00004.jpg", "ukbench00007.jpg"}) {
    Put(std::string("named/all/") + name);
  }
  const RetrievalSet set = Open("named");
  REQUIRE(set.answers.size() == 4);
  CHECK(set.answers[1].relevant == Numbers{0});
  CHECK(set.answers[2].relevant == Numbers{5});

  Put("qimage/qimg0012.JPG");
  CHECK_THROWS_WITH(Open("named", "qimage"), doctest::Contains("zubud_groundtruth.txt"));
  Put("qimage/zubud_groundtruth.txt", "TEST\tTRAIN\r\n012\t002\r\n");
  CHECK(Open("named", "qimage").answers.at(0).relevant == Numbers{2});
}

TEST_CASE("Oxford's lists give the answers and the box") {
  for (const char* name : {"hall_1", "hall_2", "hall_3", "hall_4"})
    Put(std::string("oxford/images/") + name + ".jpg");
  Put("oxford/gt/hall_1_query.txt", "oxc1_hall_2 1.0 1.0 3.0 9.5\n");
  Put("oxford/gt/hall_1_good.txt", "hall_2\n");
  Put("oxford/gt/hall_1_ok.txt", "hall_1\nnot_here\n");
  Put("oxford/gt/hall_1_junk.txt", "hall_4\n");
  const RetrievalSet set = Open("oxford");
  REQUIRE(set.queries.size() == 1);
  CHECK(set.answers[0].relevant == Numbers{0, 1});
  CHECK(set.answers[0].ignored == Numbers{3});
  CHECK(set.queries[0].load().pixels == std::vector<uint8_t>{5, 6, 9, 10});

  Put("oxford/gt/hall_1_query.txt", "oxc1_hall_2 1,0 1,0 3,0 9,5\n");
  CHECK_THROWS_WITH(Open("oxford"), doctest::Contains("hall_1_query.txt:1: expected"));
}

TEST_CASE("a folder with no ground truth is refused") {
  Put("bare/1.png");
  Put("bare/2.png");
  CHECK_THROWS_AS(Open("bare"), cli::UsageError);
}

}  // namespace
}  // namespace slotbench::studies
