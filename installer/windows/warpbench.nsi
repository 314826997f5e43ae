; The installer, for one user and without administrator rights. installer.cmake gives it VERSION, FILES (the
; staged folder), REMOVALS (a script that deletes each of those files), ICON and OUTPUT.
;
;   /S       No questions and no windows      /PATH    Add the command line to PATH
;   /D=DIR   The folder, last and unquoted

Unicode true
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include Sections.nsh
!include WinVer.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Warpbench"
!define CLASSES "Software\Classes"
!define WINDOW "$INSTDIR\bin\warpbench-gui.exe"
!define EDIT_PATH "$INSTDIR\lib\warpbench\edit-path.exe"

Name "Warpbench"
BrandingText "Warpbench ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Warpbench"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Warpbench"
VIAddVersionKey FileDescription "Warpbench installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "GPL-3.0-or-later"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_LICENSEPAGE_BUTTON "&Next >"
!define MUI_LICENSEPAGE_TEXT_BOTTOM "Warpbench is free software. It comes with NVIDIA's CUPTI, which is under NVIDIA's own licence. All notices are installed in share\doc\warpbench."
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Warpbench will be removed from this folder. Your projects and settings stay."
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!insertmacro MUI_PAGE_LICENSE "${FILES}/share/doc/warpbench/LICENSE"
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Fail TEXT
    MessageBox MB_OK|MB_ICONSTOP "${TEXT}" /SD IDOK
    SetErrorLevel 2
    Abort
!macroend

; A file that is running cannot be opened for writing. A traced program holds the tracer.
!macro RequireNotRunning FOLDER
    !insertmacro RequireFree "${FOLDER}\bin\warpbench-gui.exe"
    !insertmacro RequireFree "${FOLDER}\bin\warpbench.exe"
    !insertmacro RequireFree "${FOLDER}\lib\warpbench\warpbench-tracer.dll"
!macroend

!macro RequireFree FILE
    ${If} ${FileExists} "${FILE}"
        ClearErrors
        FileOpen $1 "${FILE}" a
        ${If} ${Errors}
            !insertmacro Fail "Warpbench is running. Close it, and try again."
        ${EndIf}
        FileClose $1
    ${EndIf}
!macroend

Section "Warpbench"
    SectionIn RO
    ClearErrors
    CreateDirectory "$INSTDIR"
    GetTempFileName $0 "$INSTDIR"
    ${If} ${Errors}
        !insertmacro Fail "$INSTDIR cannot be written without administrator rights. Choose a folder of your own."
    ${EndIf}
    Delete "$0"

    ; Only the earlier version's own uninstaller knows its files.
    ReadRegStr $0 HKCU "${UNINSTALL_KEY}" InstallLocation
    ${If} $0 != ""
    ${AndIf} ${FileExists} "$0\uninstall.exe"
        !insertmacro RequireNotRunning "$0"
        ExecWait '"$0\uninstall.exe" /S _?=$0'
        Delete "$0\uninstall.exe"
        RMDir "$0"
    ${EndIf}

    SetOutPath "$INSTDIR"
    ClearErrors
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    ${If} ${Errors}
        !insertmacro Fail "Not all of Warpbench could be written to $INSTDIR."
    ${EndIf}

    SetOutPath "$DOCUMENTS" ; Where the shortcut starts, so that nothing is saved among the program's files.
    CreateShortcut "$SMPROGRAMS\Warpbench.lnk" "${WINDOW}"

    WriteRegStr HKCU "${CLASSES}\.wbproj" "" "Warpbench.Project"
    WriteRegStr HKCU "${CLASSES}\.wbtrace" "" "Warpbench.Project"
    WriteRegStr HKCU "${CLASSES}\Warpbench.Project" "" "Warpbench project"
    WriteRegStr HKCU "${CLASSES}\Warpbench.Project\DefaultIcon" "" "${WINDOW},0"
    WriteRegStr HKCU "${CLASSES}\Warpbench.Project\shell\open\command" "" '"${WINDOW}" "%1"'
    ${RefreshShellIcons}

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Warpbench"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${WINDOW}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The Warpbench project"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
SectionEnd

Section /o "Add the command line to PATH" PathSection
    ExecWait '"${EDIT_PATH}" add "$INSTDIR\bin"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" AddedToPath 1
SectionEnd

Function .onInit
    ${IfNot} ${AtLeastWin10}
        !insertmacro Fail "Warpbench needs Windows 10 or later."
    ${EndIf}
    ReadRegDWORD $0 HKCU "${UNINSTALL_KEY}" AddedToPath
    ${GetParameters} $1
    ClearErrors
    ${GetOptions} $1 "/PATH" $2
    ${IfNot} ${Errors}
    ${OrIf} $0 == 1
        !insertmacro SelectSection ${PathSection}
    ${EndIf}
FunctionEnd

!macro ForgetExtension EXTENSION
    ReadRegStr $0 HKCU "${CLASSES}\${EXTENSION}" ""
    ${If} $0 == "Warpbench.Project"
        DeleteRegKey HKCU "${CLASSES}\${EXTENSION}"
    ${EndIf}
!macroend

; It deletes only what was installed, so a project that was saved in the same folder stays.
Section Uninstall
    !insertmacro RequireNotRunning "$INSTDIR"
    ExecWait '"${EDIT_PATH}" remove "$INSTDIR\bin"'
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Warpbench.lnk"
    !insertmacro ForgetExtension ".wbproj"
    !insertmacro ForgetExtension ".wbtrace"
    DeleteRegKey HKCU "${CLASSES}\Warpbench.Project"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    ${RefreshShellIcons}
SectionEnd
