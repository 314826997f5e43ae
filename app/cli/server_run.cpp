#include "app/cli/server_run.h"

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "core/bench/server/describe.h"
#include "core/kinds/kinds.h"
#include "core/report/plain_text.h"

namespace warpbench::cli {

void printServerRun(const Run& run, bool asJson)
{
    if (asJson)
        printJson(bench::serverToFullJson(run));
    else
        printResult(toPlainText(describe(run)));
    throw Exit(exitCodeOf(run));
}

} // namespace warpbench::cli
