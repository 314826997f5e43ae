#include "cuda/wine/missing_exports.h"

#include "cuda/wine/library.h"

#include <windows.h>

#include <winternl.h>

#include <map>
#include <string_view>
#include <utility>

namespace warpbench::wine {
namespace {

/// A DLL as it lies in memory.
struct Image {
    void* base;

    template <typename Item>
    Item* at(ULONGLONG offset) const
    {
        return reinterpret_cast<Item*>(static_cast<char*>(base) + offset);
    }

    /// Null if it has no such directory.
    template <typename Item>
    Item* directory(int entry) const
    {
        const DWORD offset = at<IMAGE_NT_HEADERS>(at<IMAGE_DOS_HEADER>(0)->e_lfanew)
                                 ->OptionalHeader.DataDirectory[entry]
                                 .VirtualAddress;
        return offset == 0 ? nullptr : at<Item>(offset);
    }
};

struct Withdrawn {
    const char* dllName;
    std::map<std::string_view, void*> thunks;
};

void bindImport(IMAGE_THUNK_DATA& slot, void* function)
{
    DWORD protection = 0;
    VirtualProtect(&slot, sizeof slot, PAGE_READWRITE, &protection);
    slot.u1.Function = reinterpret_cast<ULONGLONG>(function);
    VirtualProtect(&slot, sizeof slot, protection, &protection);
}

/// Wine binds a later DLL's import of a withdrawn function to a stub that ends the program. This comes after
/// that, and before any of the DLL's own code runs.
void CALLBACK bindWithdrawnImports(ULONG reason, LDR_DLL_NOTIFICATION_DATA* data, void* context)
{
    if (reason != LDR_DLL_NOTIFICATION_REASON_LOADED)
        return;
    const Withdrawn& withdrawn = *static_cast<const Withdrawn*>(context);
    const Image plugin{data->Loaded.DllBase};
    for (const auto* imports = plugin.directory<IMAGE_IMPORT_DESCRIPTOR>(IMAGE_DIRECTORY_ENTRY_IMPORT);
         imports && imports->Name != 0; ++imports) {
        if (imports->OriginalFirstThunk == 0 ||
            lstrcmpiA(plugin.at<char>(imports->Name), withdrawn.dllName) != 0)
            continue;
        auto* slot = plugin.at<IMAGE_THUNK_DATA>(imports->FirstThunk);
        for (const auto* name = plugin.at<ULONGLONG>(imports->OriginalFirstThunk); *name != 0;
             ++name, ++slot) {
            if (IMAGE_SNAP_BY_ORDINAL(*name))
                continue;
            const auto thunk =
                withdrawn.thunks.find(plugin.at<char>(*name + offsetof(IMAGE_IMPORT_BY_NAME, Name)));
            if (thunk != withdrawn.thunks.end())
                bindImport(*slot, thunk->second);
        }
    }
}

} // namespace

void withdrawMissingExports(void* dll)
{
    const Image image{dll};
    const auto* exports = image.directory<IMAGE_EXPORT_DIRECTORY>(IMAGE_DIRECTORY_ENTRY_EXPORT);
    static auto* const withdrawn =
        new Withdrawn{image.at<char>(exports->Name), {}}; // It outlives the exit handlers.
    for (DWORD index = 0; index < exports->NumberOfNames; ++index) {
        const char* name = image.at<char>(image.at<DWORD>(exports->AddressOfNames)[index]);
        DWORD& address = image.at<DWORD>(
            exports->AddressOfFunctions)[image.at<WORD>(exports->AddressOfNameOrdinals)[index]];
        if (!linuxFunction(name) && !needsNoLinuxFunction(name))
            withdrawn->thunks[name] = image.at<char>(std::exchange(address, 0));
    }
    void* cookie = nullptr;
    LdrRegisterDllNotification(0, bindWithdrawnImports, withdrawn, &cookie);
}

} // namespace warpbench::wine
