#ifndef _WIN32

#include <QProcess>
#include <catch2/catch.hpp>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

TEST_CASE("A long sweep shows a progress bar on a terminal") {
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    REQUIRE((terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0));
    QProcess process;
    process.setStandardErrorFile(ptsname(terminal));
    process.start(WGANSCAPE_PROGRAM, {"grid", "eight-gaussians", "--size", "1024", "--threads", "1"});
    REQUIRE(process.waitForStarted());

    // The sweep would take minutes, so it is stopped once the first bar is drawn.
    std::string shown;
    pollfd waiting{terminal, POLLIN, 0};
    for (char c = 0;
         !shown.ends_with("\033[K") && poll(&waiting, 1, 300'000) > 0 && read(terminal, &c, 1) == 1;)
        shown += c;
    process.kill();
    process.waitForFinished();
    close(terminal);
    CHECK_THAT(shown, Catch::Matches("\rgrid \\[[# ]{30}\\] +\\d+% .*\033\\[K"));
    CHECK(process.readAllStandardOutput().isEmpty());
}

#endif
