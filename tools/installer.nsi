; The Windows installer. tools/installer.py defines VERSION, BUNDLE, ICON, PICTURE and RESULT.
; It deletes only what it installed, by name: the library, the history and the settings are elsewhere.

; 64-bit like the program, where NSIS can: Debian's does, and its Wine runs nothing else.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Unicode true
!endif
SetCompressor /SOLID lzma
SetCompressorDictSize 32 ; enough to store once the code that the two programs share

!include MUI2.nsh
!include FileFunc.nsh
!include LogicLib.nsh
!include WinMessages.nsh
!include WinVer.nsh
!include WordFunc.nsh

!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Feuillet"
!define OPEN_WITH "Software\Classes\Applications\Feuillet.exe"

Name Feuillet
OutFile "${RESULT}"
RequestExecutionLevel user
ManifestDPIAware true
ManifestSupportedOS all
BrandingText "Feuillet ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Feuillet" ; not $LOCALAPPDATA\Feuillet, which holds the history
InstallDirRegKey HKCU "${UNINSTALL}" InstallLocation

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName Feuillet
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription Feuillet
VIAddVersionKey /LANG=0 LegalCopyright "MIT licence"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PICTURE}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Feuillet.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Leaving)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English ; the first is for systems in any other language
!insertmacro MUI_LANGUAGE French

LangString Welcome ${LANG_ENGLISH} "Feuillet will be installed for you alone, and added to the Start menu.$\r$\n$\r$\nIf you already have characters, they stay as they are."
LangString Welcome ${LANG_FRENCH} "Feuillet va s’installer pour votre compte seul, et s’ajouter au menu Démarrer.$\r$\n$\r$\nSi vous avez déjà des personnages, ils restent tels quels."
LangString Leaving ${LANG_ENGLISH} "Feuillet will be removed. Your characters, their history and your settings are kept."
LangString Leaving ${LANG_FRENCH} "Feuillet va être retiré. Vos personnages, leur historique et vos réglages sont conservés."
LangString StillOpen ${LANG_ENGLISH} "Feuillet is open. Close it, then try again."
LangString StillOpen ${LANG_FRENCH} "Feuillet est ouvert. Fermez-le, puis recommencez."
LangString TooOld ${LANG_ENGLISH} "Feuillet needs Windows 10 or later."
LangString TooOld ${LANG_FRENCH} "Feuillet demande Windows 10 ou plus récent."

; A running program cannot be opened for writing.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDCANCEL`
      Abort "$(StillOpen)"
    ${EndIf}
  ${Loop}
!macroend

!macro RemoveProgram
  !insertmacro WaitUntilClosed Feuillet.exe
  !insertmacro WaitUntilClosed feuillet.com
  RMDir /r "$INSTDIR\_internal"
  Delete "$INSTDIR\Feuillet.exe"
  Delete "$INSTDIR\feuillet.com"
  Delete "$INSTDIR\Licences.txt"
!macroend

; SIGN is + or -. A PATH too long for NSIS would be cut or read as empty, so it is left alone.
!macro ChangePath SIGN
  StrCpy $1 0 ; its size in bytes, which stays 0 if there is none
  ; The first number is HKEY_CURRENT_USER; the flags take any type, unexpanded.
  System::Call 'advapi32::RegGetValueW(p -2147483647, w "Environment", w "Path", i 0x1000FFFF, p 0, p 0, *i r1r1)'
  StrLen $2 $INSTDIR
  IntOp $1 $1 / 2
  IntOp $1 $1 + $2
  IntOp $1 $1 + 8
  ${If} $1 < ${NSIS_MAX_STRLEN}
    ReadRegStr $0 HKCU Environment Path
    ${WordAdd} $0 ";" "${SIGN}$INSTDIR" $0
    WriteRegExpandStr HKCU Environment Path $0
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
  ${EndIf}
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  !insertmacro RemoveProgram
  SetOutPath $INSTDIR
  File /r "${BUNDLE}\*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Feuillet.lnk" "$INSTDIR\Feuillet.exe"
  !insertmacro ChangePath +

  WriteRegStr HKCU "${OPEN_WITH}\shell\open\command" "" '"$INSTDIR\Feuillet.exe" "%1"'
  WriteRegStr HKCU "${OPEN_WITH}\SupportedTypes" .json ""
  WriteRegStr HKCU "${OPEN_WITH}\SupportedTypes" .toml ""

  WriteRegStr HKCU "${UNINSTALL}" DisplayName Feuillet
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "$INSTDIR\Feuillet.exe"
  WriteRegStr HKCU "${UNINSTALL}" Publisher Feuillet
  WriteRegStr HKCU "${UNINSTALL}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
  ${GetSize} $INSTDIR "/S=0K" $0 $1 $2
  WriteRegDWORD HKCU "${UNINSTALL}" EstimatedSize $0
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\Uninstall.exe"
  RMDir $INSTDIR
  Delete "$SMPROGRAMS\Feuillet.lnk"
  !insertmacro ChangePath -
  DeleteRegKey HKCU "${OPEN_WITH}"
  DeleteRegKey HKCU "${UNINSTALL}"
SectionEnd
