<#
.SYNOPSIS
Installs uv, agent-mcp, SU2, Ollama and a Gemma model, then opens the terminal.
.DESCRIPTION
Runs bootstrap.sh: inside WSL2 on Windows, because the solvers need Linux, and directly elsewhere.
.PARAMETER NoLaunch
Install, but do not open the terminal.
.PARAMETER NoModels
Install Ollama, but pull no model.
.PARAMETER ServerTier
Also pull gemma4:31b.
.PARAMETER Model
Pull and use this model instead of gemma4:e4b.
.PARAMETER SkipClone
The checkout is already there.
.PARAMETER WorkDir
Where the checkout goes: a Windows or a Linux path. On Windows the default is ~/agent-mcp in WSL2.
.PARAMETER Repo
Where to clone from. The default is the checkout that holds this script.
#>
[CmdletBinding(PositionalBinding = $false)]
param(
    [switch]$NoLaunch,
    [switch]$NoModels,
    [switch]$ServerTier,
    [string]$Model,
    [switch]$SkipClone,
    [string]$WorkDir,
    [string]$Repo
)
$ErrorActionPreference = 'Stop'

function Stop-Bootstrap([string]$Message) {
    [Console]::Error.WriteLine("bootstrap.ps1: $Message")
    exit 2
}

function ConvertTo-WslPath([string]$Path) {
    if ($Path -match '^(/|~/|~$)') { return $Path }
    if ($Path -notmatch '^([A-Za-z]:|\\\\)') { $Path = Join-Path $PWD.ProviderPath $Path }
    # WSL answers in UTF-8, whatever the console's code page.
    [Console]::OutputEncoding = [Text.UTF8Encoding]::new($false)
    $converted = & wsl.exe --exec wslpath -a $Path.Replace('\', '/')
    if ($LASTEXITCODE) { Stop-Bootstrap "WSL2 cannot reach $Path." }
    return $converted
}

$script = Join-Path $PSScriptRoot 'bootstrap.sh'
if (-not (Test-Path -LiteralPath $script)) { Stop-Bootstrap 'bootstrap.sh must be beside this script.' }

$onWindows = $env:OS -eq 'Windows_NT'
if ($onWindows) {
    $kernel = if (Get-Command wsl.exe -ErrorAction SilentlyContinue) { & wsl.exe --exec uname -r }
    if (-not $kernel -or $LASTEXITCODE) {
        Stop-Bootstrap "the solvers need WSL2. Run 'wsl --install' as administrator, restart, and try again."
    }
    if ("$kernel" -cmatch '-Microsoft$') {
        Stop-Bootstrap "the default distribution is WSL1. Convert it with 'wsl --set-version NAME 2'."
    }
    # Linux reads a Windows drive many times slower than its own.
    if (-not $WorkDir -and -not $SkipClone) { $WorkDir = '~/agent-mcp' }
    if ($WorkDir) { $WorkDir = ConvertTo-WslPath $WorkDir }
    if ($Repo -and (Test-Path -LiteralPath $Repo)) { $Repo = ConvertTo-WslPath $Repo }
    $script = ConvertTo-WslPath $script
}

$flags = @(
    if ($NoLaunch) { '--no-launch' }
    if ($NoModels) { '--no-models' }
    if ($ServerTier) { '--server-tier' }
    if ($SkipClone) { '--skip-clone' }
    if ($Model) { "--model=$Model" }
    if ($WorkDir) { "--workdir=$WorkDir" }
    if ($Repo) { "--repo=$Repo" }
)
if ($onWindows) { & wsl.exe --exec sh $script $flags } else { & sh $script $flags }
exit $LASTEXITCODE
