#include <gtest/gtest.h>

#include <cmath>
#include <fstream>

#include "runtime/context.hpp"
#include "runtime/control_groups.hpp"
#include "support/ranks.hpp"

namespace tilecount::test {
namespace {

class ControlGroups : public testing::Test {
 protected:
  void write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((folder.path() / name).parent_path());
    std::ofstream(folder.path() / name, std::ios::app) << text << '\n';
  }

  void mount(const std::string& root, const std::string& name, const std::string& kind) const {
    write("mountinfo",
          "40 36 0:36 " + root + ' ' + (folder.path() / name).string() + " rw shared:9 - " + kind);
  }

  TemporaryFolder folder;
};

TEST_F(ControlGroups, AnEnclosingGroupOfVersion1Binds) {
  write("cgroup", "4:memory:/slurm/job/step\n2:cpu,cpuacct:/docker/one/task\n0::/");
  mount("/", "memory", "cgroup cgroup rw,memory");
  mount("/docker/one", "cpu", "cgroup cgroup rw,cpu,cpuacct");
  write("memory/memory.limit_in_bytes", "9223372036854771712");
  write("memory/slurm/job/memory.limit_in_bytes", "5000");
  write("memory/slurm/job/step/memory.limit_in_bytes", "7000");
  write("memory/other/memory.limit_in_bytes", "10");
  write("cpu/cpu.cfs_quota_us", "-1");
  write("cpu/cpu.cfs_period_us", "100000");
  write("cpu/task/cpu.cfs_quota_us", "250000");
  write("cpu/task/cpu.cfs_period_us", "100000");
  EXPECT_EQ(group_limits(folder.path()).bytes, 5000U);
  EXPECT_EQ(group_limits(folder.path()).cores, 2.5);
}

TEST_F(ControlGroups, AnEnclosingGroupOfVersion2Binds) {
  write("cgroup", "0::/user/job");
  mount("/", "all", "cgroup2 cgroup2 rw,nsdelegate");
  write("all/user/memory.max", "6000");
  write("all/user/cpu.max", "max 100000");
  write("all/user/job/memory.max", "max");
  write("all/user/job/cpu.max", "300000 100000");
  EXPECT_EQ(group_limits(folder.path()).bytes, 6000U);
  EXPECT_EQ(group_limits(folder.path()).cores, 3);
}

TEST(Cores, GoToTheRanksThatMayRunOnThem) {
  const auto share = [](const std::vector<std::vector<unsigned>>& all, double quota = HUGE_VAL) {
    return share_of_cores({all.front(), quota, 0, 0}, all);
  };
  const std::vector<unsigned> six{0, 1, 2, 3, 4, 5};
  EXPECT_EQ(share({six}), 6U);
  EXPECT_EQ(share({six, six, six}), 2U);
  EXPECT_EQ(share({six, {6}, {7}}), 6U);
  EXPECT_EQ(share({six, six, {6, 7}, {6, 7}}), 3U);
  EXPECT_EQ(share({{3}, {3}}), 1U);
  EXPECT_EQ(share({six}, 2.5), 3U);
  EXPECT_EQ(share({six, {6}}, 4), 2U);
}

TEST(Cores, AreDividedAmongTheRanksOfACall) {
  const Options defaults;
  const unsigned alone = Context(defaults).threads();
  const std::vector<std::string> errors = on_ranks(2, [&](Team& team) {
    const Options options{.team = &team};
    EXPECT_EQ(Context(options, Context::Call::long_running).threads(), std::max(alone / 2, 1U));
  });
  EXPECT_EQ(errors, std::vector<std::string>(2));
}

}  // namespace
}  // namespace tilecount::test
