#include "app/cli/arguments.h"
#include "app/cli/cancellation.h"
#include "app/cli/commands.h"
#include "app/cli/interrupts.h"
#include "core/remote/agent/agent.h"

namespace warpbench::cli {

void agentCommand(const QStringList& arguments)
{
    const Arguments parser(arguments, {},
                           "Answers another computer's Warpbench on standard input and output.", {});
    // It needs time to clear up, and must do so after a hang-up too.
    const Cancellation cancellation(Cancellation::Signals::CancelRemote);
    catchInterrupts(Cancellation::Signals::Cancel);
    outliveClosedPipes();
    remote::serve(cancellation.token());
}

} // namespace warpbench::cli
