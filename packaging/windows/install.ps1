<#
.SYNOPSIS
Installs cudaenv for this user, and puts it on the user's Path. Needs no administrator.
.EXAMPLE
powershell -ExecutionPolicy Bypass -File install.ps1
#>
param(
    [string] $Prefix = (Join-Path $env:LOCALAPPDATA 'Programs\cudaenv'),
    [switch] $Uninstall
)
Set-StrictMode -Version 3
$ErrorActionPreference = 'Stop'

$Prefix = $ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath($Prefix).TrimEnd('\')
# The wrapper for cmd must come before the program.
[string[]] $folders = "$Prefix\cmd", "$Prefix\bin"
[string[]] $files = 'cmd\cudaenv.cmd', 'bin\cudaenv.exe', 'bin\cudaenv-shim.exe', 'install.ps1', 'LICENSE'

# Through the registry, since .NET's own function would expand each %VARIABLE% for good.
function Edit-UserPath([string[]] $Leaders) {
    $key = [Microsoft.Win32.Registry]::CurrentUser.CreateSubKey('Environment')
    $old = $key.GetValue('Path', $null, 'DoNotExpandEnvironmentNames')
    if ($null -ne $old -and $old -isnot [string]) { throw 'your Path is not a string, so it was left alone' }
    $kind = if ($null -eq $old) { 'ExpandString' } else { $key.GetValueKind('Path') }
    [string[]] $kept = @(if ($old) { $old.Split(';') | Where-Object { $folders -notcontains $_ } })
    $key.SetValue('Path', ($Leaders + $kept) -join ';', $kind)
    # Deleting a variable that does not exist is what tells Explorer.
    [Environment]::SetEnvironmentVariable('CUDAENV_INSTALLING', [NullString]::Value, 'User')
}

if ($Uninstall) {
    Edit-UserPath @()
    foreach ($file in $files) {
        if (Test-Path -LiteralPath "$Prefix\$file") { Remove-Item -LiteralPath "$Prefix\$file" }
    }
    foreach ($folder in $folders + $Prefix) {
        if ((Test-Path -LiteralPath $folder) -and -not (Get-ChildItem -LiteralPath $folder -Force)) { Remove-Item -LiteralPath $folder }
    }
    Write-Output "removed cudaenv from $Prefix and from your Path"
    return
}

if ($Prefix -ne $PSScriptRoot) {
    foreach ($folder in $folders) { $null = [IO.Directory]::CreateDirectory($folder) }
    foreach ($file in $files) { [IO.File]::Copy("$PSScriptRoot\$file", "$Prefix\$file", $true) }
}
Edit-UserPath $folders

$program = "$Prefix\bin\cudaenv.exe"
Write-Output "installed $program", '', 'Toolkits on this machine:'
& $program versions
Write-Output '', 'Next:', "  1. in PowerShell: & '$($program.Replace("'", "''"))' init --install", '  2. open a new terminal', '  3. in a project: cudaenv local VERSION'
