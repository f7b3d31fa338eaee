@rem A program cannot change its caller's variables, so in cmd `cudaenv shell` goes through this file.
@rem It has a folder of its own, ahead on Path, since beside cudaenv.exe it would never be chosen.
@if /i "%~1"=="shell" goto shell
@"%~dp0..\bin\cudaenv.exe" %*
@exit /b %errorlevel%

:shell
@"%~dp0..\bin\cudaenv.exe" --hooked %*
@if errorlevel 1 exit /b %errorlevel%

:name
@set "_cudaenv_folder=%TEMP%\cudaenv-%RANDOM%%RANDOM%"
@if exist "%_cudaenv_folder%" goto name
@mkdir "%_cudaenv_folder%"
@if errorlevel 1 goto failed
@"%~dp0..\bin\cudaenv.exe" hook cmd %* >"%_cudaenv_folder%\set.cmd"
@if errorlevel 1 goto undo
@call "%_cudaenv_folder%\set.cmd"
@rmdir /s /q "%_cudaenv_folder%"
@set "_cudaenv_folder="
@exit /b 0

:undo
@rmdir /s /q "%_cudaenv_folder%"
:failed
@set "_cudaenv_folder="
@exit /b 1
