// Usage: edit-path add|remove FOLDER
// Changes the user's PATH for the installer, whose own strings are too short to hold a long one whole.

#include <windows.h>

#include <shellapi.h>

#include <string>
#include <string_view>

namespace {

bool isSameFolder(std::wstring_view entry, std::wstring_view folder)
{
    if (entry.ends_with(L'\\'))
        entry.remove_suffix(1);
    return CompareStringOrdinal(entry.data(), static_cast<int>(entry.size()), folder.data(),
                                static_cast<int>(folder.size()), TRUE) == CSTR_EQUAL;
}

/// All else stays as it is, empty entries too.
std::wstring without(const std::wstring& path, std::wstring_view folder)
{
    std::wstring kept;
    for (std::size_t start = 0; start <= path.size();) {
        const std::wstring entry = path.substr(start, path.find(L';', start) - start);
        if (!isSameFolder(entry, folder))
            kept += entry + L';';
        start += entry.size() + 1;
    }
    return kept.substr(0, kept.size() - 1);
}

LSTATUS edit(bool adds, const std::wstring& folder)
{
    std::wstring before(1 << 20, L'\0');
    auto sizeBytes = static_cast<DWORD>(before.size() * sizeof(wchar_t));
    DWORD type = REG_EXPAND_SZ;
    const LSTATUS status = RegGetValueW(HKEY_CURRENT_USER, L"Environment", L"Path", RRF_RT_ANY | RRF_NOEXPAND,
                                        &type, before.data(), &sizeBytes);
    if (status == ERROR_FILE_NOT_FOUND)
        type = REG_EXPAND_SZ;
    else if (status != ERROR_SUCCESS)
        return status;
    before.resize(before.find(L'\0'));

    std::wstring after = without(before, folder);
    if (adds == (after != before))
        return ERROR_SUCCESS;
    if (adds) // At the end, so that its DLLs come before nobody's.
        after += (after.empty() ? L"" : L";") + folder;
    if (after.empty())
        return RegDeleteKeyValueW(HKEY_CURRENT_USER, L"Environment", L"Path");
    return RegSetKeyValueW(HKEY_CURRENT_USER, L"Environment", L"Path", type, after.c_str(),
                           static_cast<DWORD>((after.size() + 1) * sizeof(wchar_t)));
}

} // namespace

int main()
{
    int count = 0;
    wchar_t** arguments = CommandLineToArgvW(GetCommandLineW(), &count);
    const std::wstring_view verb = count == 3 ? arguments[1] : L"";
    if (verb != L"add" && verb != L"remove")
        return 2;
    if (edit(verb == L"add", arguments[2]) != ERROR_SUCCESS)
        return 1;
    SendMessageTimeoutW(HWND_BROADCAST, WM_SETTINGCHANGE, 0, reinterpret_cast<LPARAM>(L"Environment"),
                        SMTO_ABORTIFHUNG, 1000, nullptr);
    return 0;
}
