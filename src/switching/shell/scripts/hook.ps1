function global:Invoke-CudaenvHook {
    $hook = $global:CudaenvHook
    if ($hook.Busy -or $PWD.Provider.Name -ne 'FileSystem') { return }
    $hook.Busy = $true
    $status = $ExecutionContext.SessionState.PSVariable.GetValue('global:LASTEXITCODE')
    try {
        $ErrorActionPreference = 'Continue'
        $hook.Folder = $PWD.Path
        # PowerShell cannot start a program in a folder that was deleted.
        if (-not [IO.Directory]::Exists($PWD.ProviderPath)) { return }
        # As other shells do, since a pin is also searched from the folder's name before links are followed.
        if ([IO.Path]::DirectorySeparatorChar -eq '/') { $env:PWD = $PWD.ProviderPath }
        if (-not [IO.File]::Exists($global:CudaenvProgram)) {
            $global:CudaenvProgram = Get-Command cudaenv -CommandType Application -ErrorAction Ignore |
                Where-Object Extension -NE '.cmd' | Select-Object -First 1 -ExpandProperty Source
        }
        # A script reads the profile too, and is told from a terminal only by never showing a prompt.
        $words = @(if (-not $hook['Prompted']) { '--script' }) + $args
        try {
            # At a prompt PowerShell would swallow the messages.
            $code = foreach ($line in & $global:CudaenvProgram hook pwsh @words 2>&1) {
                if ($line -is [string]) { $line } else { [Console]::Error.WriteLine("$line") }
            }
            $hook['Lost'] = $false
        } catch {
            if (-not $hook['Lost']) {
                [Console]::Error.WriteLine('cudaenv: the program was moved or removed, so this shell keeps the toolkit that it has')
            }
            $hook['Lost'], $global:CudaenvProgram, $code = $true, $null, $null
        }
        if ($code) { Invoke-Expression ($code -join "`n") }
    } finally {
        $global:LASTEXITCODE = $status
        $hook.Busy = $false
    }
}

# Stands in for the commands that set a version, so that the rest of the line has it, variables too.
function global:Set-CudaenvVersion {
    [CmdletBinding()]
    param([Parameter(ValueFromRemainingArguments = $true)] [string[]] $Words)
    & $global:CudaenvProgram --hooked @Words
    if ($global:LASTEXITCODE -eq 0) { return Invoke-CudaenvHook @Words }
    $ErrorActionPreference = 'SilentlyContinue'
    $PSCmdlet.WriteError((New-Object Management.Automation.ErrorRecord 'cudaenv failed', '', 0, $null))
}

# On Windows, Path leads to the wrapper for cmd first, which would parse the arguments again.
if ($global:CudaenvProgram -like '*.exe' -or -not (Get-Command cudaenv -CommandType Application -ErrorAction Ignore)) {
    Set-Alias -Scope Global cudaenv $global:CudaenvProgram
}

# A function around cudaenv would change its arguments and hide its failure from `&&`. So it runs as itself,
# and the hook runs when the next command, or the prompt, is looked up. That works in 5.1 too.
if (-not (Test-Path Variable:global:CudaenvHook)) {
    $global:CudaenvHook = @{ Busy = $false; Folder = $PWD.Path; Statement = $null; Seen = @{}; Fail = Get-Command Write-Error }
    $global:CudaenvHook.BeforeLookup = {
        param($Name, $Lookup)
        $hook = $global:CudaenvHook
        $items = $ExecutionContext.InvokeProvider.Item
        # A program that the user typed, or a function once in a line. Leaving out the rest keeps loops fast.
        $typed = $Lookup.CommandOrigin -eq 'Runspace' -and -not $hook.Seen[$Name] -and
            $Name -notmatch '^([a-z]+-[a-z]+|cudaenv|PSConsoleHostReadLine|TabExpansion2)$' -and
            -not $items.Exists("Alias:$Name", $true, $true)
        if ($typed -and $items.Exists("Function:$Name", $true, $true)) { $hook.Seen[$Name] = $true }
        if ($Name -eq 'prompt') { $hook.Seen, $hook['Prompted'] = @{}, $true }
        $due = $typed -or $Name -eq 'prompt' -or $PWD.Path -ne $hook.Folder
        if (-not ($due -or $hook.Statement -or $Name -eq 'cudaenv')) { return }
        $hook.Busy = $true
        $statement = (Get-PSCallStack | Select-Object -Skip 2 -First 1).Position.Text
        # All of a pipeline is looked up before any of it runs.
        if ($hook.Statement -and $hook.Statement -cne $statement) { $due, $hook.Statement = $true, $null }
        if ($Name -eq 'cudaenv') { $hook.Statement = "$statement" }
        if ($Name -eq 'cudaenv' -and $statement -match 'cudaenv\s+(shell|local|global)\b') {
            $Lookup.Command = Get-Command Set-CudaenvVersion
            $Lookup.StopSearch = $true
        }
        $run = Get-Command Invoke-CudaenvHook
        $hook.Busy = $false
        if ($due) { & $run }
    }
    $commands = $ExecutionContext.InvokeCommand
    $commands.PreCommandLookupAction = [Delegate]::Combine($commands.PreCommandLookupAction,
        [EventHandler[Management.Automation.CommandLookupEventArgs]] {
            $succeeded = $?
            if (-not $global:CudaenvHook.Busy) { & $global:CudaenvHook.BeforeLookup @args }
            # Only an error can make $? false again.
            if (-not $succeeded) { & $global:CudaenvHook.Fail '' -ErrorAction Ignore }
        })
    if ($commands.PSObject.Properties['LocationChangedAction']) {
        $commands.LocationChangedAction = [Delegate]::Combine($commands.LocationChangedAction,
            [EventHandler[Management.Automation.LocationChangedEventArgs]] { Invoke-CudaenvHook })
    }
    Remove-Variable commands
}
