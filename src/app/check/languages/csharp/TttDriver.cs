using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;
using System.Text.RegularExpressions;

/// <summary>Calls a C# solution. Arguments: what it takes, what it gives, the class and the method.</summary>
static class TttDriver
{
    const int Offset = 16, Stepped = 1, Dry = 2, OutOfMemory = 251;
    const BindingFlags Any =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

    static readonly StreamWriter Answers = new StreamWriter(Open(4, FileAccess.Write));
    static Type ResultType;

    static int Main(string[] arguments)
    {
        try
        {
            ResultType = arguments[1] == "integer" ? typeof(int) : arguments[1] == "boolean" ? typeof(bool) : typeof(string);
            Serve(arguments[0], arguments[2], arguments[3]);
            return 0;
        }
        catch (Exception thrown)
        {
            Exception error = thrown is TargetInvocationException ? thrown.InnerException : thrown;
            string ours = @"\n +at .*(System\.Reflection|RuntimeMethodHandle|TttDriver|InvokeStub).*";
            Console.Error.WriteLine(Regex.Replace(error.ToString(), ours, ""));
            return error.GetBaseException() is OutOfMemoryException ? OutOfMemory : 1;
        }
    }

    // With no buffer: Mono's would wait for more of a pipe than has been sent.
    static Stream Open(int descriptor, FileAccess access) =>
        new FileStream("/dev/fd/" + descriptor, FileMode.Open, access, FileShare.ReadWrite, 1);

    static void Serve(string takes, string owner, string name)
    {
        bool isObject = takes == "object", takesTexts = takes == "texts";
        Type[] parameters = isObject ? new[] { typeof(int), typeof(int), typeof(int) }
            : new[] { takesTexts ? typeof(string[]) : typeof(int[][]) };
        MethodInfo method = Assembly.GetExecutingAssembly().GetType(owner, true).GetMethod(name, Any, null, parameters, null)
            ?? throw new MissingMethodException(owner, name);
        Type[] size = isObject ? new[] { typeof(int) } : Type.EmptyTypes;
        ConstructorInfo constructor = method.DeclaringType.GetConstructor(Any & ~BindingFlags.Static, null, size, null);
        if (constructor == null && !method.IsStatic)
        {
            throw new MissingMethodException(owner, ".ctor");
        }

        Answers.Write(SignatureFaults(constructor, method));
        StreamReader calls = new StreamReader(Open(3, FileAccess.Read), Encoding.GetEncoding("ISO-8859-1"));
        for (string line = ""; line != null; line = calls.ReadLine())
        {
            if (line.Length == 0)
            {
                Console.Out.Flush();
                Answers.Write('\n');
                Answers.Flush();
                continue;
            }
            Answers.Write(isObject
                ? CallMethod(constructor, method, line)
                : Spelled(method.Invoke(constructor?.Invoke(null), new[] { takesTexts ? (object)line.Split('\t') : Numbers(line) })));
            Answers.Write('\n');
        }
    }

    // Words for what would stop the site's own code from calling the method.
    static string SignatureFaults(ConstructorInfo constructor, MethodInfo method)
    {
        bool isDynamic = method.ReturnParameter.GetCustomAttributesData().Any(tag => tag.AttributeType.Name == "DynamicAttribute");
        bool isWide = method.ReturnType != ResultType && method.ReturnType.IsAssignableFrom(ResultType) && !isDynamic;
        string[] faults =
        {
            method.IsPrivate || method.IsFamily ? "private" : null,
            constructor != null && (constructor.IsPrivate || constructor.IsFamily) ? "private_constructor" : null,
            isWide ? "wide_result" : null,
        };
        return string.Join(" ", faults.Where(fault => fault != null));
    }

    static int[][] Numbers(string line)
    {
        int width = line[0] - Offset;
        int[][] rows = new int[(line.Length - 1) / width][];
        for (int i = 0; i < line.Length - 1; i++)
        {
            (rows[i / width] = rows[i / width] ?? new int[width])[i % width] = line[i + 1] - Offset;
        }
        return rows;
    }

    // A result of the wrong type names its type, so that it cannot pass for right.
    static string Spelled(object result)
    {
        if (result == null)
        {
            return "null";
        }
        string text = result is bool ? result.ToString().ToLowerInvariant() : result.ToString().Replace("\n", "\\n");
        return result.GetType() == ResultType ? text : text + " (" + result.GetType().Name + ")";
    }

    static string CallMethod(ConstructorInfo constructor, MethodInfo method, string line)
    {
        int pace = line[0] - Offset;
        object made = constructor.Invoke(new object[] { line[1] - Offset });
        for (int i = 2; i < line.Length; i += 3)
        {
            object[] arguments = { line[i] - Offset, line[i + 1] - Offset, line[i + 2] - Offset };
            object result = pace == Dry ? 0 : method.Invoke(made, arguments);
            if (!Equals(result, 0))
            {
                return Spelled(result);
            }
            Answers.Write('.');
            if (pace == Stepped)
            {
                Answers.Flush();
            }
        }
        return "";
    }
}
